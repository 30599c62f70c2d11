import { signal } from "@preact/signals";
import { X } from "lucide";
import { type ComponentChildren, Fragment, type VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { errorNotice } from "../base/errorNotice";
import { classes } from "../base/words";
import { useAnchor } from "./anchor";
import { Button } from "./Button";

const FOCUSABLE = "button:not(:disabled), a[href], input, select, textarea, summary, [tabindex='0']";

export const dialog = signal<{ content: VNode; key: number } | null>(null);
let opened = 0;

export function openDialog(content: VNode): void {
  dialog.value = { content, key: ++opened };
}

export function closeDialog(): void {
  dialog.value = null;
}

/** For `send`: closes this dialog once its command is taken, but never one that was opened since. */
export function thenClose(): { taken(): void } {
  const current = dialog.value;
  return { taken: () => dialog.value === current && closeDialog() };
}

export function DialogLayer() {
  return dialog.value && <Fragment key={dialog.value.key}>{dialog.value.content}</Fragment>;
}

interface Props {
  title: string;
  size?: "small" | "wide" | "full" | "aim";
  /** Controls beside the title. */
  tools?: ComponentChildren;
  anchor?: Element | null;
  onClose?(): void;
  /** What Escape does, if it should not close the dialog. */
  onEscape?(): void;
  children: ComponentChildren;
}

/** A modal dialog; on a phone, a sheet. The focus starts on `data-first`, and returns on closing. */
export function Dialog({
  title,
  size,
  tools,
  anchor,
  onClose = closeDialog,
  onEscape = onClose,
  children,
}: Props) {
  const box = useRef<HTMLDivElement>(null);
  const close = useRef(onEscape);
  close.current = onEscape;
  useAnchor(box, anchor);

  useLayoutEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    const element = box.current as HTMLElement;
    (element.querySelector<HTMLElement>("[data-first]") ?? element).focus();

    function onKey(event: KeyboardEvent) {
      // A phone hides its sheet while a question is open.
      if (event.defaultPrevented || !element.getClientRects().length) return;
      if (event.key === "Escape") {
        event.preventDefault();
        // Blur first, so that a field that is saved on losing the focus is saved.
        (document.activeElement as HTMLElement | null)?.blur();
        close.current();
      } else if (event.key === "Tab" && !errorNotice.value?.remedies.length) {
        const stops = [...element.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
          (stop) => stop.offsetParent && stop.tabIndex >= 0,
        );
        if (event.shiftKey) stops.reverse();
        const focused = document.activeElement;
        if (focused === stops[stops.length - 1] || focused === element || !element.contains(focused)) {
          event.preventDefault();
          stops[0]?.focus();
        }
      }
    }

    document.addEventListener("keydown", onKey);
    return () => {
      document.removeEventListener("keydown", onKey);
      before?.focus({ preventScroll: true });
    };
  }, []);

  return (
    <div class={classes("veil", anchor && "clear")}>
      <div class="veil-back" aria-hidden="true" onClick={() => onClose()} />
      <div
        ref={box}
        class={classes("dialog", size)}
        role="dialog"
        aria-modal="true"
        aria-label={title}
        tabIndex={-1}
      >
        <div class="dialog-head">
          <h2>{title}</h2>
          {tools}
          <Button icon={X} label="Close" tone="quiet" onClick={onClose} />
        </div>
        <div class="dialog-body stack">{children}</div>
      </div>
    </div>
  );
}
