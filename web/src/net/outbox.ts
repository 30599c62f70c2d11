import { signal } from "@preact/signals";
import type { Ack, AnyCommand, ClientFrame, CommandFrame, Preview, Refused } from "../generated/protocol";
import { lastControl, markBusy } from "../ui/input";
import { capital } from "../ui/words";
import { inTab } from "./storage";
import { encounter, isDm, link, token, view } from "./store";
import { randomId } from "./tokens";
import { trouble, type WayOut } from "./trouble";

/** A structured command, or a typed one. */
export type Order = AnyCommand | string;

export interface Outcomes {
  /** The command is stored, or is queued because the screen is offline. */
  taken?(): void;
  previewed?(previews: readonly Preview[]): void;
  refused?(): void;
  /** Answers whether the sender has shown the refusal itself, at the field that is at fault. */
  placed?(refusal: Refused): boolean;
}

interface Pending extends Outcomes {
  frame: CommandFrame;
  cause?: HTMLElement | null;
  sentAt?: number;
  /** Given while offline or before a reload, so that what caused it may be long gone from view. */
  late?: boolean;
  release?(): void;
}

const SAME_PRESS_MS = 400;
// The server hangs up on a far larger frame, which would then be sent again for ever.
const MOST_BYTES = 128 * 1024;

export const pending = signal<Pending[]>([]);
let transmit: (frame: ClientFrame) => void;

const orderOf = (frame: CommandFrame): Order => frame.command ?? frame.text ?? "";

// Kept in the tab's storage, so that a reload while offline loses nothing.
function keep(list: Pending[]) {
  pending.value = list;
  inTab.write(`outbox.${token.value}`, list.length ? list.map(({ frame }) => ({ frame, late: true })) : null);
}

export function openOutbox(sender: (frame: ClientFrame) => void): void {
  transmit = sender;
  pending.value = inTab.read(`outbox.${token.value}`, []);
}

/** The queue is stored under the token, so it must move when the token does. */
export function changeToken(next: string): void {
  const waiting = pending.value;
  keep([]);
  token.value = next;
  keep(waiting);
}

/** The ids stay the same, so the server counts each command once. */
export function resend(): void {
  for (const { frame } of pending.value) transmit(frame);
}

export function send(
  order: Order,
  outcomes: Outcomes = {},
  cause = lastControl(),
  fight = encounter.value,
): void {
  const now = performance.now();
  const written = JSON.stringify(order);
  const repeats = (other: Pending) =>
    now - (other.sentAt ?? -Infinity) < SAME_PRESS_MS && JSON.stringify(orderOf(other.frame)) === written;
  if (pending.value.some(repeats)) return;
  const frame: CommandFrame = {
    type: "command",
    id: randomId(),
    encounter: fight,
    expect: fight === encounter.value ? view.value?.position : undefined,
    ...(typeof order === "string" ? { text: order } : { command: order }),
  };
  if (new Blob([JSON.stringify(frame)]).size > MOST_BYTES) {
    const message = "That is too much to send at once. Shorten it, then try again.";
    refuse({ type: "refused", id: frame.id, code: "too-large", message }, { ...outcomes, frame, cause });
    return;
  }
  const online = link.value === "online";
  const taken = online ? outcomes.taken : undefined;
  trouble.value = null;
  const release = markBusy(cause);
  keep([...pending.value, { ...outcomes, taken, frame, cause, sentAt: now, late: !online, release }]);
  if (online) transmit(frame);
  else outcomes.taken?.();
}

function waysOut(refusal: Refused, { frame, cause, taken, previewed }: Pending): WayOut[] {
  const order = orderOf(frame);
  const { remedy } = refusal;
  const again = (next: Order) => () => send(next, { taken, previewed }, cause);
  const ways: WayOut[] = [];
  // A way out would be taken in the fight that is showing now.
  if (frame.encounter !== encounter.value) return ways;
  if (remedy) {
    const words = remedy.replace(/\s+--.*/, "").replace(/["_]/g, " ");
    ways.push({ label: capital(words), take: () => send(remedy, {}, cause) });
  }
  if (refusal.forceable && isDm.value) {
    const forced = typeof order === "string" ? `${order} --force` : { ...order, force: true };
    ways.push({ label: "Do it anyway", take: again(forced) });
  }
  if (refusal.code === "unavailable" || refusal.code === "too-fast") {
    const take = () => {
      // Under the same id: the first try may have been stored after all.
      keep([...pending.value, { frame, cause, taken, previewed }]);
      transmit(frame);
    };
    ways.push({ label: "Try again", take });
  }
  return ways;
}

function refuse(refusal: Refused, asked?: Pending) {
  asked?.refused?.();
  if (asked?.placed?.(refusal)) return;
  const message = asked?.late
    ? `What you did while offline was not applied. ${refusal.message}`
    : refusal.message;
  trouble.value = { message, cause: asked?.cause ?? null, ways: asked ? waysOut(refusal, asked) : [] };
}

export function settle(answer: Ack | Refused): void {
  const asked = pending.value.find(({ frame }) => frame.id === answer.id);
  keep(pending.value.filter((other) => other !== asked));
  asked?.release?.();
  if (answer.type === "ack") {
    asked?.taken?.();
    if (answer.previews) asked?.previewed?.(answer.previews);
  } else if (answer.code !== "unauthorized") {
    refuse(answer, asked);
  }
}
