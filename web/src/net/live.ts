import { batch } from "@preact/signals";
import type { ServerFrame } from "../generated/protocol";
import { applyChanges } from "./changes";
import { openOutbox, resend, settle } from "./outbox";
import { keepOpen } from "./socket";
import { encounter, link, table, token, view } from "./store";
import { forgetToken, rememberToken, type Screen, tableOf } from "./tokens";

function receive(frame: ServerFrame, screen: Screen) {
  switch (frame.type) {
    case "snapshot": {
      const returning = link.value !== "online";
      encounter.value = frame.encounter;
      view.value = frame.view;
      link.value = "online";
      if (returning) {
        rememberToken(screen, token.value);
        resend();
      }
      break;
    }
    case "update":
      if (view.value) view.value = applyChanges(view.value, frame.position, frame.changes);
      break;
    case "table":
      table.value = frame;
      break;
    case "ack":
    case "refused":
      settle(frame);
  }
}

/** Keeps the store in step with the table, for as long as the page is open. */
export function goLive(screen: Screen, secret: string): void {
  token.value = secret;
  const transmit = keepOpen(
    `/api/v1/tables/${encodeURIComponent(tableOf(secret))}/live`,
    { type: "hello", token: secret, protocol: 1, table: true },
    {
      frame: (frame) => batch(() => receive(frame, screen)),
      lost() {
        link.value = "offline";
      },
      refused() {
        forgetToken(screen, secret);
        link.value = "refused";
      },
    },
  );
  openOutbox(transmit);
}
