import { signal } from "@preact/signals";
import { send } from "../../shared/net/outbox";
import { present } from "../../shared/net/store";

const EDGE_PX = 40;
const SCROLL_PX = 12;

/** The row being dragged, and the one that it would land before; `null` is the end. */
export const drag = signal<{ id: string; before: string | null } | null>(null);

function move(id: string, before: string | null) {
  const order = present.value.map((row) => row.id);
  const unmoved = before === id || before === (order[order.indexOf(id) + 1] ?? null);
  if (!unmoved) send({ type: "reorder", target: id, before });
}

export function nudge(id: string, step: number): void {
  const order = present.value.map((row) => row.id);
  const at = order.indexOf(id);
  if (order[at + step]) move(id, order[step < 0 ? at - 1 : at + 2] ?? null);
}

/** Drags a row with pointer events, since the browser's own drag and drop ignores touch. */
export function startDrag(id: string, start: PointerEvent): void {
  const list = (start.currentTarget as HTMLElement).closest(".order") as HTMLElement;
  const scroller = list.closest(".scrolls") as HTMLElement;
  if (start.button !== 0) return;
  drag.value = { id, before: id };

  function onMove({ clientY }: PointerEvent) {
    const frame = scroller.getBoundingClientRect();
    if (clientY < frame.top + EDGE_PX) scroller.scrollTop -= SCROLL_PX;
    if (clientY > frame.bottom - EDGE_PX) scroller.scrollTop += SCROLL_PX;
    const under = [...list.querySelectorAll<HTMLElement>("[data-row]")].find((row) => {
      const { top, height } = row.getBoundingClientRect();
      return clientY < top + height / 2;
    });
    const before = under?.dataset.row ?? null;
    if (drag.value?.before !== before) drag.value = { id, before };
  }

  function onEnd(event: PointerEvent) {
    removeEventListener("pointermove", onMove);
    removeEventListener("pointerup", onEnd);
    removeEventListener("pointercancel", onEnd);
    if (event.type === "pointerup" && drag.value) move(id, drag.value.before);
    drag.value = null;
  }

  addEventListener("pointermove", onMove);
  addEventListener("pointerup", onEnd);
  addEventListener("pointercancel", onEnd);
}
