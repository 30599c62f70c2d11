import { TriangleAlert, X } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Trouble, trouble, type WayOut } from "../net/trouble";
import { useAnchor } from "./anchor";
import { Button } from "./Button";
import { Icon } from "./Icon";
import { isTyping } from "./input";

function dismiss() {
  trouble.value = null;
}

function take(way: WayOut) {
  dismiss();
  way.take();
}

function Notice({ message, cause, ways }: Trouble) {
  const box = useRef<HTMLDivElement>(null);
  useAnchor(box, cause);

  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const before = document.activeElement as HTMLElement | null;
    if (ways.length && !isTyping(before)) element.focus();

    function onKey(event: KeyboardEvent) {
      const way = event.key === "Enter" && event.altKey && ways[0];
      if (!way && event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      if (way) take(way);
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
  }, [ways]);

  return (
    <div ref={box} class="trouble" role="alert" tabIndex={-1}>
      <Icon of={TriangleAlert} />
      <div class="stack tight">
        <p>{message}</p>
        {ways.length > 0 && (
          <div class="row">
            {ways.map((way, index) => (
              <Button key={way.label} tone={index ? undefined : "primary"} onClick={() => take(way)}>
                {way.label}
              </Button>
            ))}
          </div>
        )}
      </div>
      <Button icon={X} label="Dismiss" tone="quiet" onClick={dismiss} />
    </div>
  );
}

export function TroubleLayer() {
  return trouble.value && <Notice key={trouble.value} {...trouble.value} />;
}
