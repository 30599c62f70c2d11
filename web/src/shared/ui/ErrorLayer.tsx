import { TriangleAlert, X } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type ErrorNotice, errorNotice, type Remedy } from "../base/errorNotice";
import { isTyping } from "../base/input";
import { useAnchor } from "./anchor";
import { Button } from "./Button";
import { Icon } from "./Icon";

function dismiss() {
  errorNotice.value = null;
}

function take(remedy: Remedy) {
  dismiss();
  remedy.take();
}

function Notice({ message, cause, remedies }: ErrorNotice) {
  const box = useRef<HTMLDivElement>(null);
  useAnchor(box, cause);

  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const before = document.activeElement as HTMLElement | null;
    if (remedies.length && !isTyping(before)) element.focus();

    function onKey(event: KeyboardEvent) {
      const remedy = event.key === "Enter" && event.altKey && remedies[0];
      if (!remedy && event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      if (remedy) take(remedy);
      else dismiss();
    }

    const onPointer = (event: Event) => element.contains(event.target as Node) || dismiss();
    addEventListener("keydown", onKey, true);
    addEventListener("pointerdown", onPointer, true);
    addEventListener("input", dismiss, true);
    return () => {
      removeEventListener("keydown", onKey, true);
      removeEventListener("pointerdown", onPointer, true);
      removeEventListener("input", dismiss, true);
      if (element.contains(document.activeElement)) before?.focus({ preventScroll: true });
    };
  }, [remedies]);

  return (
    <div ref={box} class="trouble" role="alert" tabIndex={-1}>
      <Icon of={TriangleAlert} />
      <div class="stack tight">
        <p>{message}</p>
        {remedies.length > 0 && (
          <div class="row">
            {remedies.map((remedy, index) => (
              <Button key={remedy.label} tone={index ? undefined : "primary"} onClick={() => take(remedy)}>
                {remedy.label}
              </Button>
            ))}
          </div>
        )}
      </div>
      <Button icon={X} label="Dismiss" tone="quiet" onClick={dismiss} />
    </div>
  );
}

export function ErrorLayer() {
  return errorNotice.value && <Notice key={errorNotice.value} {...errorNotice.value} />;
}
