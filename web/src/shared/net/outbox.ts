/** Sends each command until it is answered. Its id stays the same, so the server counts it once. */
import { computed, signal } from "@preact/signals";
import type { Ack, AnyCommand, ClientFrame, Preview, Refused, Withdrawn } from "../../generated/protocol";
import { errorNotice, type Remedy } from "../base/errorNotice";
import { isRepeatable, lastControl, markBusy } from "../base/input";
import { capital } from "../base/words";
import { describe } from "./describe";
import {
  dropEntry,
  entries,
  findEntry,
  type OutboxEntry,
  openEntries,
  readEntries,
  saveEntry,
} from "./outboxEntries";
import { connection, encounter, isDm, token, view } from "./store";
import { randomId, type Screen, tableOf } from "./tokens";

/** A structured command, or a typed one. */
export type CommandInput = AnyCommand | string;

export interface Outcomes {
  /** Called when the command is stored or, with `queued`, when it is listed in the outbox unanswered. */
  taken?(queued: boolean): void;
  previewed?(previews: readonly Preview[]): void;
  /** Called when the command is refused or withdrawn. */
  refused?(): void;
  /** Returns whether the sender has shown the refusal itself, at the field that is at fault. */
  placed?(refusal: Refused): boolean;
}

/** The control that sent a command, and its callbacks. Only this tab has them. */
interface Press extends Outcomes {
  cause: HTMLElement | null;
  queued?: boolean;
  release?(): void;
}

// The console waits longer before it queues, since a refusal is easier to correct in an open form.
const QUEUE_AFTER_MS = { player: 500, dm: 1500 };
/** An older command is sent only if the user confirms it: the table has probably done it by hand. */
const HOLD_AFTER_MS = 60 * 60_000;
/** Far longer than the server keeps a silent socket, which could still deliver a withdrawn command. */
const RECHECK_FOR_MS = HOLD_AFTER_MS + 10 * 60_000;
// The server hangs up on a far larger frame, which would then be sent again for ever.
const MOST_BYTES = 128 * 1024;

const presses = new Map<string, Press>();
/** The frames that went out on the present connection, by type and id. */
const transmitted = new Set<string>();
let transmit: (frame: ClientFrame) => void;
let seat = "";

export const isOwn = (entry: OutboxEntry) => entry.seat === seat;
export const pending = computed(() => entries.value.filter((one) => isOwn(one) && one.state === "waiting"));

/** Where the view stood when a command was taken that has shown nothing yet: it waits on the DM's side. */
const heldAt = signal("");
export const isHeld = computed(() => heldAt.value === `${encounter.value} ${view.value?.position}`);

const inputOf = ({ frame }: OutboxEntry): CommandInput => frame.command ?? frame.text ?? "";

export function openOutbox(screen: Screen, sender: (frame: ClientFrame) => void): void {
  transmit = sender;
  seat = screen === "dm" ? screen : token.value;
  openEntries(`${screen}.${tableOf(token.value)}`);
  for (const entry of entries.value) {
    if (entry.state === "waiting") saveEntry({ ...entry, listed: true });
  }
  addEventListener("storage", () => {
    for (const id of presses.keys()) {
      const state = findEntry(id)?.state;
      if (state === "refused" || state === "withdrawing" || state === "withdrawn") endPress(id)?.refused?.();
    }
    readEntries();
  });
}

function frameDue({ frame, state, copies }: OutboxEntry): ClientFrame | null {
  if (state === "waiting") return frame;
  // A copy may still be in the network, so tell the server to refuse it. The server says if it is too late.
  const unwanted = state === "withdrawing" || state === "withdrawn" || (state === "refused" && copies > 1);
  return unwanted ? { type: "withdraw", id: frame.id, encounter: frame.encounter } : null;
}

/** Sends, in order, each command that this connection has not carried yet, even those of a closed tab. */
export function flush(): void {
  for (const entry of readEntries().filter(isOwn)) {
    const { id } = entry.frame;
    const age = Date.now() - entry.at;
    const due = frameDue(entry);
    if (entry.state === "withdrawn" && !entry.listed && age > RECHECK_FOR_MS) dropEntry(entry);
    if (!due || connection.value !== "online" || transmitted.has(`${due.type} ${id}`)) continue;
    if (due.type === "command" && age > HOLD_AFTER_MS) {
      saveEntry({ ...entry, state: "held", listed: true });
      continue;
    }
    if (due.type === "command") {
      const listed = entry.listed || entry.copies > 0 || !presses.has(id);
      saveEntry({ ...entry, copies: entry.copies + 1, listed });
    }
    transmitted.add(`${due.type} ${id}`);
    transmit(due);
  }
}

/** Sends every unanswered command again, on a new connection. */
export function resend(): void {
  transmitted.clear();
  flush();
}

export function send(
  input: CommandInput,
  outcomes: Outcomes = {},
  cause = lastControl(),
  fight = encounter.value,
): void {
  const written = JSON.stringify(input);
  const isSamePress = (other: OutboxEntry) => !other.listed && JSON.stringify(inputOf(other)) === written;
  if (!fight || (!isRepeatable(cause) && pending.value.some(isSamePress))) return;
  const entry: OutboxEntry = {
    frame: {
      type: "command",
      id: randomId(),
      encounter: fight,
      expect: fight === encounter.value ? view.value?.position : undefined,
      ...(typeof input === "string" ? { text: input } : { command: input }),
    },
    seat,
    label: describe(input),
    at: Math.max(Date.now(), ...readEntries().map(({ at }) => at + 1)),
    state: "waiting",
    copies: 0,
    listed: false,
  };
  const { id } = entry.frame;
  errorNotice.value = null;
  presses.set(id, { ...outcomes, cause, release: markBusy(cause) });
  if (new Blob([JSON.stringify(entry.frame)]).size > MOST_BYTES) {
    const message = "That is too much to send at once. Shorten it, then try again.";
    refuse(entry, { type: "refused", id, code: "too-large", message });
    return;
  }
  const stalled = connection.value !== "online" || pending.value.some(({ listed }) => listed);
  for (const earlier of entries.value) {
    if (earlier.state === "applied" || earlier.state === "withdrawn") dismiss(earlier);
  }
  saveEntry(entry);
  flush();
  if (stalled) queue(id);
  else setTimeout(() => queue(id), QUEUE_AFTER_MS[isDm.value ? "dm" : "player"]);
}

/** Lists an unanswered command in the outbox, and frees the control that sent it. */
function queue(id: string) {
  const press = presses.get(id);
  if (!press || press.queued) return;
  const entry = findEntry(id);
  if (entry) saveEntry({ ...entry, listed: true });
  press.queued = true;
  press.release?.();
  press.taken?.(true);
}

function endPress(id: string): Press | undefined {
  const press = presses.get(id);
  presses.delete(id);
  if (!press?.queued) press?.release?.();
  return press;
}

/** A command is withdrawn at once only if it never left the device. Otherwise the server decides. */
export function withdraw({ frame }: OutboxEntry): void {
  const entry = findEntry(frame.id);
  if (entry?.state !== "waiting" && entry?.state !== "held") return;
  saveEntry({ ...entry, state: entry.copies ? "withdrawing" : "withdrawn" });
  endPress(frame.id)?.refused?.();
  flush();
}

/** Sends a held command under its old id, since an earlier try may have been stored after all. */
export function sendHeld({ frame }: OutboxEntry): void {
  const entry = findEntry(frame.id);
  if (entry?.state !== "held") return;
  saveEntry({ ...entry, state: "waiting", at: Date.now(), refusal: undefined });
  transmitted.delete(`command ${frame.id}`);
  flush();
}

export function dismiss(entry: OutboxEntry): void {
  if (entry.state === "withdrawn" && isOwn(entry)) saveEntry({ ...entry, listed: false });
  else dropEntry(entry);
}

export function remediesFor(
  entry: OutboxEntry,
  { cause, taken, previewed }: Press = { cause: null },
): Remedy[] {
  const { frame, refusal } = entry;
  const input = inputOf(entry);
  const remedies: Remedy[] = [];
  // A remedy would be applied to the fight that is open now, so another fight's refusal gets none.
  if (!refusal || frame.encounter !== encounter.value || !isOwn(entry)) return remedies;
  const { remedy } = refusal;
  if (remedy) {
    const words = remedy.replace(/\s+--.*/, "").replace(/["_]/g, " ");
    remedies.push({ label: capital(words), take: () => send(remedy, {}, cause) });
  }
  if (refusal.forceable && isDm.value) {
    const forced = typeof input === "string" ? `${input} --force` : { ...input, force: true };
    remedies.push({ label: "Do it anyway", take: () => send(forced, { taken, previewed }, cause) });
  }
  return remedies;
}

function refuse(entry: OutboxEntry, refusal: Refused) {
  if (refusal.code === "unavailable" || refusal.code === "too-fast") {
    saveEntry({ ...entry, state: "held", listed: true, refusal });
    queue(entry.frame.id);
    return;
  }
  const press = endPress(entry.frame.id);
  const refused: OutboxEntry = { ...entry, state: "refused", refusal };
  press?.refused?.();
  const placed = press?.placed?.(refusal);
  if (entry.listed) {
    saveEntry(refused);
    flush();
    return;
  }
  dropEntry(entry);
  if (placed) return;
  errorNotice.value = {
    message: refusal.message,
    cause: press?.cause ?? null,
    remedies: remediesFor(refused, press),
  };
}

function accept(ack: Ack, entry?: OutboxEntry) {
  const press = endPress(ack.id);
  const canBeHeld = ["attack", "cast", "do", "answer"].includes(entry?.frame.command?.type ?? "");
  if (canBeHeld && !ack.previews && ack.position === entry?.frame.expect) {
    heldAt.value = `${entry.frame.encounter} ${ack.position}`;
  }
  if (entry && (entry.state === "withdrawing" || entry.state === "withdrawn") && !ack.previews) {
    saveEntry({ ...entry, state: "too-late", listed: true });
  } else if (entry && (!entry.listed || ack.previews)) {
    dropEntry(entry);
  } else if (entry && entry.state !== "too-late") {
    saveEntry({ ...entry, state: "applied", refusal: undefined });
  }
  if (!press?.queued) press?.taken?.(false);
  if (ack.previews) press?.previewed?.(ack.previews);
}

export function settle(answer: Ack | Withdrawn | Refused): void {
  const entry = findEntry(answer.id);
  if (answer.type === "ack") {
    accept(answer, entry);
  } else if (entry?.state === "withdrawing") {
    // The server may have refused the withdrawal itself, so send that again unless the fight is gone.
    if (answer.type === "refused" && answer.code !== "not-found") transmitted.delete(`withdraw ${answer.id}`);
    else saveEntry({ ...entry, state: "withdrawn" });
  } else if (answer.type === "refused" && answer.code !== "unauthorized") {
    if (entry?.state === "waiting") refuse(entry, answer);
    else if (answer.id === null) errorNotice.value = { message: answer.message, cause: null, remedies: [] };
  }
}
