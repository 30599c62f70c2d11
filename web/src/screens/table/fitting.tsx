/** Nobody can scroll a television, so its letters are as large as their box allows. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Sizes are a step apart, so that a small change seldom moves everything. */
const STEP = 0.95;
const SMALLEST_STEP = 31;
const UNBROKEN = ".numbered, .chip, .health, .fate-words, .stage-deed";

/** Draws the box's content at a scale, and says whether it is whole. */
export function fitsAtScale(box: HTMLElement, scale: number): boolean {
  box.style.setProperty("--fit", `${scale}`);
  return (
    (box.firstElementChild as HTMLElement).offsetHeight <= box.clientHeight &&
    [...box.querySelectorAll(UNBROKEN)].every((part) => part.scrollWidth <= part.clientWidth + 1)
  );
}

/** Leaves the content at the largest scale, up to 1, at which it is whole, and gives that scale. */
function largestScale(box: HTMLElement): number {
  const fitsAt = (step: number) => fitsAtScale(box, STEP ** step);
  if (fitsAt(0)) return 1;
  let [tooLarge, fitting] = [0, SMALLEST_STEP];
  while (fitting - tooLarge > 1) {
    const middle = Math.floor((tooLarge + fitting) / 2);
    if (fitsAt(middle)) fitting = middle;
    else tooLarge = middle;
  }
  fitsAt(fitting);
  return STEP ** fitting;
}

/** Keeps each name on one line, unless the letters would then be much smaller. */
export function scaleToFit(box: HTMLElement) {
  box.dataset.names = "one-line";
  const onOneLine = largestScale(box);
  if (onOneLine === 1) return;
  box.dataset.names = "wrapped";
  const wrapped = largestScale(box);
  if (onOneLine < wrapped * 0.85) return;
  box.dataset.names = "one-line";
  box.style.setProperty("--fit", `${onOneLine}`);
}

interface Props {
  class: string;
  fit?(box: HTMLElement): void;
  children: ComponentChildren;
}

/** A box whose one child is fitted again when it is drawn, when the box changes and when a font arrives. */
export function Fitted({ class: look, fit = scaleToFit, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const refit = () => void (box.current && fit(box.current));

  useLayoutEffect(refit);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(refit);
    observer.observe(box.current as HTMLElement);
    document.fonts.addEventListener("loadingdone", refit);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener("loadingdone", refit);
    };
  }, []);

  return (
    <div ref={box} class={`fitted ${look}`}>
      {children}
    </div>
  );
}
