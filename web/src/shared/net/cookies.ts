/** Keeps a second copy of the tokens in cookies that the server sets, since Safari clears storage. */
import type { RecalledTokens } from "../../generated/protocol";

const kept = new Set<string>();

/** Stores each token once per page load. After a failure, the next call tries again. */
export async function keepInCookie(table: string, token: string): Promise<void> {
  if (kept.has(token)) return;
  kept.add(token);
  const response = await fetch(`/api/v1/tables/${encodeURIComponent(table)}/cookie`, {
    method: "PUT",
    headers: { Authorization: `Bearer ${token}` },
  }).catch(() => null);
  if (!response?.ok) kept.delete(token);
}

/** The tokens in the cookies, with the seat at `table` if one is given. `null` if the server is silent. */
export function recallFromCookies(table: string): Promise<RecalledTokens | null> {
  return fetch("/api/v1/browser/recall", { method: "POST", body: JSON.stringify(table ? { table } : {}) })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}
