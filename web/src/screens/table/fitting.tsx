/** Nobody can scroll a television, so its letters are as large as their box allows. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Sizes are a step apart, so that a small change seldom moves everything. */
const STEP = 0.95;
const SMALLEST_STEP = 31;
const MUCH = 3;
const UNBROKEN = ".numbered, .chip, .health, .fate-words, .stage-deed";

/** Draws the box's content at a scale, and says whether it is whole. */
export function fitsAtScale(box: HTMLElement, scale: number): boolean {
  box.style.setProperty("--fit", `${scale}`);
  return (
    (box.firstElementChild as HTMLElement).offsetHeight <= box.clientHeight &&
    [...box.querySelectorAll(UNBROKEN)].every((part) => part.scrollWidth <= part.clientWidth + 1)
  );
}

/**
 * The first step, from 0 to `last`, that fits. Each try lays the box out, which is slow on a television,
 * so the search starts from the answer that it gave last time, which the box keeps under `name`.
 */
export function firstFitting(box: HTMLElement, name: string, last: number, fits: (step: number) => boolean) {
  let [tooSoon, fitting] = [-1, last];
  let guess = Math.max(0, Math.min(Number(box.dataset[name] ?? 0), last - 1));
  for (let tries = 0; fitting - tooSoon > 1; tries += 1) {
    if (fits(guess)) fitting = guess;
    else tooSoon = guess;
    const beside = guess === fitting ? guess - 1 : guess + 1;
    guess = tries < 2 ? beside : Math.floor((tooSoon + fitting) / 2);
  }
  box.dataset[name] = `${fitting}`;
  return fitting;
}

/** Draws the content as large as fits, with each name on one line unless it would then be much smaller. */
export function scaleToFit(box: HTMLElement) {
  const fitsAt = (names: "whole" | "wrapped") => (step: number) => {
    box.dataset.names = names;
    return fitsAtScale(box, STEP ** step);
  };
  let step = firstFitting(box, "whole", SMALLEST_STEP, fitsAt("whole"));
  const wraps = step > MUCH && fitsAt("wrapped")(step - MUCH - 1);
  if (wraps) step = firstFitting(box, "wrapped", step - MUCH - 1, fitsAt("wrapped"));
  box.dataset.names = wraps || step === SMALLEST_STEP ? "wrapped" : "whole";
  box.style.setProperty("--fit", `${STEP ** step}`);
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
