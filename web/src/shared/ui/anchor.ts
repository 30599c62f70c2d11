import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

const MARGIN = 8;

/** Puts a fixed box under its anchor, or over it, within the window. With no anchor, CSS places it. */
export function useAnchor(box: RefObject<HTMLElement | null>, anchor: Element | null | undefined): void {
  useLayoutEffect(() => {
    const element = box.current;
    const around = anchor?.getBoundingClientRect();
    if (!element || !around?.width) return;
    element.dataset.anchored = "";
    const { offsetWidth: width, offsetHeight: height } = element;
    const below = around.bottom + MARGIN;
    const top = below + height < innerHeight - MARGIN ? below : around.top - height - MARGIN;
    const left = Math.min(around.left + around.width / 2 - width / 2, innerWidth - width - MARGIN);
    element.style.top = `${Math.max(MARGIN, Math.min(top, innerHeight - height - MARGIN))}px`;
    element.style.left = `${Math.max(MARGIN, left)}px`;
  }, [box, anchor]);
}
