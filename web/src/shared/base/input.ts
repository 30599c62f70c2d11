/** What the user last pressed, and the guard that makes a double tap act once. */

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;
const CONTROLS = "button, a, input, select, textarea, summary";

let control: HTMLElement | null = null;
let pointed: Element | null = null;

export function lastControl(): HTMLElement | null {
  return control;
}

export function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("input:not([type=checkbox]), select, textarea");
}

/** Whether Enter belongs to the focused control. A clicked button keeps the focus, but does not count. */
export function keyboardIsOnControl(): boolean {
  const focused = document.activeElement;
  return !!focused?.matches(CONTROLS) && focused !== pointed;
}

/** Whether the control is exempt from the double-tap guard. */
export function isRepeatable(element: HTMLElement | null): boolean {
  return !!element?.matches("[data-repeatable]");
}

export function markBusy(element: HTMLElement | null): () => void {
  const button = element?.closest("button");
  button?.setAttribute("aria-busy", "true");
  return () => button?.removeAttribute("aria-busy");
}

export function watchInput(): void {
  let touch = false;
  let last = { at: -Infinity, x: 0, y: 0 };

  function onClick(event: MouseEvent) {
    const target = (event.target as Element).closest<HTMLElement>(CONTROLS);
    const byPointer = event.detail > 0;
    // Compare positions, not elements: the first tap may have put another button under the finger.
    const second =
      byPointer &&
      (touch || event.detail > 1) &&
      event.timeStamp - last.at < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PX;
    const repeatable = isRepeatable(target) || target?.matches("input, textarea, select");
    if ((second || target?.hasAttribute("aria-busy")) && !repeatable) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    if (byPointer) {
      last = { at: event.timeStamp, x: event.clientX, y: event.clientY };
      pointed = (event.target as Element).closest("label")?.control ?? target;
    }
    control = target;
  }

  function onKey(event: KeyboardEvent) {
    if (event.key === "Tab") pointed = null;
    control = isTyping(event.target) ? (event.target as HTMLElement) : null;
  }

  addEventListener("pointerdown", (event) => (touch = event.pointerType === "touch"), true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}
