import type { Signal } from "@preact/signals";
import { Delete } from "lucide";
import { Icon } from "./Icon";

const LONGEST = 6;

/** One key for each face, so that a real die takes one tap. */
export function FacePad({ sides, onFace }: { sides: number; onFace(face: number): void }) {
  const across = [5, 4, 3].find((count) => sides % count === 0) ?? Math.min(sides, 5);
  return (
    <fieldset class="keypad" aria-label={`Faces of a d${sides}`} style={{ "--across": across }}>
      {Array.from({ length: sides }, (_, index) => index + 1).map((face) => (
        <button key={face} type="button" onClick={() => onFace(face)}>
          {face}
        </button>
      ))}
    </fieldset>
  );
}

/** An on-screen number pad, because the phone's own keyboard would cover the question. */
export function DigitPad({ value }: { value: Signal<string> }) {
  return (
    <fieldset class="keypad digits" aria-label="Digits">
      {[..."1234567890"].map((digit) => (
        <button
          key={digit}
          type="button"
          data-repeatable
          onClick={() => (value.value = (value.value + digit).slice(0, LONGEST))}
        >
          {digit}
        </button>
      ))}
      <button
        type="button"
        aria-label="Delete a digit"
        data-repeatable
        onClick={() => (value.value = value.value.slice(0, -1))}
      >
        <Icon of={Delete} />
      </button>
    </fieldset>
  );
}
