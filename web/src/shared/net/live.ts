import { batch } from "@preact/signals";
import type { ClientFrame, ServerFrame, TableFrame } from "../../generated/protocol";
import { inTab } from "../base/storage";
import { applyChanges } from "./changes";
import { flush, openOutbox, resend, settle } from "./outbox";
import { keepOpen, type LiveSocket } from "./socket";
import { connection, encounter, replayed, table, token, view } from "./store";
import { forgetToken, rememberToken, type Screen, tableOf } from "./tokens";

let liveSocket: LiveSocket;
/** The fight that this console follows in place of the one that is showing. */
let watched: string | null = null;
/** Set from the hello until the watched fight arrives, because the server sends the shown fight first. */
let held: { table?: TableFrame } | null = null;
let renewing = false;

const watchKey = () => `watched.${tableOf(token.value)}`;

/** Follows a fight that the players need not see or, with `null`, whichever is showing. */
export function watch(id: string | null): void {
  watched = id;
  inTab.write(watchKey(), id);
  liveSocket.send({ type: "watch", encounter: id });
}

function greeting(): ClientFrame[] {
  const hello: ClientFrame = { type: "hello", token: token.value, protocol: 1, table: true };
  held = watched ? {} : null;
  return watched ? [hello, { type: "watch", encounter: watched }] : [hello];
}

/** Returns whether the frame came before the watched fight, and so must not be drawn. */
function holdBack(frame: ServerFrame): boolean {
  if (!held) return false;
  if (frame.type === "table") held.table = frame;
  else if (frame.type === "refused" && frame.id === null) watch(null);
  else if (frame.type === "snapshot" && (!watched || frame.encounter === watched)) {
    table.value = held.table ?? table.value;
    held = null;
  }
  return !!held && frame.type !== "ack" && frame.type !== "refused";
}

/** Reconnects with the new DM token that `revoke` returns. The old token's socket may close first. */
export async function renewToken(revoke: () => Promise<string | undefined>): Promise<void> {
  renewing = true;
  const next = await revoke().catch(() => undefined);
  if (next) {
    token.value = next;
    inTab.write("token.dm", next);
    rememberToken("dm", next);
  }
  renewing = false;
  connection.value = "connecting";
  liveSocket.restart();
}

function receive(frame: ServerFrame, screen: Screen) {
  if (holdBack(frame)) return;
  switch (frame.type) {
    case "snapshot": {
      const returning = connection.value !== "online";
      encounter.value = frame.encounter;
      view.value = frame.view;
      replayed.value = null;
      connection.value = "online";
      if (returning) {
        rememberToken(screen, token.value);
        resend();
      }
      break;
    }
    case "update":
      if (view.value) view.value = applyChanges(view.value, frame.position, frame.changes);
      break;
    case "replay":
      replayed.value = frame.view;
      break;
    case "table":
      table.value = frame;
      break;
    case "pong":
      flush();
      break;
    case "ack":
    case "withdrawn":
    case "refused":
      settle(frame);
  }
}

/** Keeps the store in step with the table, for as long as the page is open. */
export function goLive(screen: Screen, secret: string): void {
  token.value = secret;
  watched = screen === "dm" ? inTab.read(watchKey(), null) : null;
  liveSocket = keepOpen(`/api/v1/tables/${encodeURIComponent(tableOf(secret))}/live`, greeting, {
    frame: (frame) => batch(() => receive(frame, screen)),
    lost() {
      connection.value = "offline";
    },
    refused() {
      if (renewing) return;
      forgetToken(screen, token.value);
      connection.value = "refused";
    },
  });
  openOutbox(screen, liveSocket.send);
}
