/** The second copy of this browser's tokens. The server holds them in cookies, which Safari does not clear. */
import type { RecalledTokens } from "../generated/protocol";

const kept = new Set<string>();

/** Once for each token and page load. After a failure, the next call tries again. */
export async function keepInCookie(table: string, token: string): Promise<void> {
  if (kept.has(token)) return;
  kept.add(token);
  const response = await fetch(`/api/v1/tables/${encodeURIComponent(table)}/cookie`, {
    method: "PUT",
    headers: { Authorization: `Bearer ${token}` },
  }).catch(() => null);
  if (!response?.ok) kept.delete(token);
}

/** With a `table`, the seat there too. `null` if the server gave no answer. */
export function recallFromCookies(table: string): Promise<RecalledTokens | null> {
  return fetch("/api/v1/browser/recall", { method: "POST", body: JSON.stringify(table ? { table } : {}) })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}
