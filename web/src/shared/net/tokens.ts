import type { RecalledTokens } from "../../generated/protocol";
import { inTab, onDevice } from "../base/storage";
import { keepInCookie, recallFromCookies } from "./cookies";

export type Screen = "dm" | "player" | "table" | "join" | "watch";

const ROLES = { dm: "dm", player: "player", table: "screen", join: "join", watch: "spectator" };

let recalled: RecalledTokens | null = null;

/** Recovers tokens that the browser has cleared from its storage, for `lastToken` and `seatAt`. */
export async function recallTokens(table = ""): Promise<void> {
  recalled = await recallFromCookies(table);
}

export function tableOf(token: string): string {
  return token.split(".")[0] ?? "";
}

/** This tab's own token comes first, so that two tabs can sit at two tables. */
export function lastToken(screen: Screen): string {
  const key = `token.${screen}`;
  return inTab.read(key, "") || onDevice.read(key, recalled?.tokens[ROLES[screen]] ?? "");
}

export function seatAt(table: string): string {
  return onDevice.read(`token.player.${table}`, recalled?.seat ?? "");
}

/** The token in the link, else the one that this screen last had. */
export function takeToken(screen: Screen): string {
  const token = location.hash.slice(1).replace(/[^\x21-\x7e]/g, "");
  if (!token) return lastToken(screen);
  const kept = inTab.write(`token.${screen}`, token);
  // Take the DM's token out of the address bar, which is seen over a shoulder or on a shared screen.
  if (kept && screen === "dm") history.replaceState(null, "", location.pathname);
  return token;
}

/** Called once the server has accepted a token: a mistyped link must not displace a good one. */
export function rememberToken(screen: Screen, token: string): void {
  onDevice.write(`token.${screen}`, token);
  if (screen === "player") onDevice.write(`token.player.${tableOf(token)}`, token);
  keepInCookie(tableOf(token), token);
}

export function forgetToken(screen: Screen, token: string): void {
  for (const storage of [inTab, onDevice]) {
    for (const key of [`token.${screen}`, `token.${screen}.${tableOf(token)}`]) {
      if (storage.read(key, "") === token) storage.write(key, null);
    }
  }
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
