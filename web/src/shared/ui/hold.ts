const HOLD_MS = 450;
const SLIP_PX = 10;

/** Swallows the click after a long press, which would hit whatever is under the finger by then. */
function ignoreRelease() {
  function swallow(event: MouseEvent) {
    // A click with no count came from the keyboard.
    if (!event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", swallow, true);
  addEventListener("pointerdown", () => removeEventListener("click", swallow, true), {
    capture: true,
    once: true,
  });
}

/** The props for a right-click or a long press. The press is timed here: iOS sends no `contextmenu`. */
export function onHold(act: () => void) {
  return {
    onContextMenu(event: MouseEvent) {
      event.preventDefault();
      act();
    },
    onPointerDown(start: PointerEvent) {
      if (start.pointerType === "mouse") return;
      const events = ["pointermove", "pointerup", "pointercancel"] as const;
      const timer = setTimeout(() => {
        ignoreRelease();
        act();
      }, HOLD_MS);

      function stop({ type, clientX, clientY }: PointerEvent) {
        const still = Math.hypot(clientX - start.clientX, clientY - start.clientY) < SLIP_PX;
        if (type === "pointermove" && still) return;
        clearTimeout(timer);
        for (const name of events) removeEventListener(name, stop);
      }

      for (const name of events) addEventListener(name, stop);
    },
  };
}
