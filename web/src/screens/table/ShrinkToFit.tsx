import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const SMALLEST = 50;
const STEP = 5;

/** Nobody can scroll a television, so what is too tall for its box is drawn smaller. */
export function ShrinkToFit({ children }: { children: ComponentChildren }) {
  const content = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const inner = content.current as HTMLElement;
    const room = (inner.parentElement as HTMLElement).clientHeight;
    for (let percent = 100; percent >= SMALLEST; percent -= STEP) {
      inner.style.fontSize = `${percent}%`;
      if (inner.offsetHeight <= room) break;
    }
  });

  return (
    <div class="tv-scene">
      <div ref={content}>{children}</div>
    </div>
  );
}
