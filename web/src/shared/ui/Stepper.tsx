import { Minus, Plus } from "lucide";
import { classes } from "../base/words";
import { Icon } from "./Icon";

interface Props {
  label: string;
  value: number;
  most: number;
  onChange(value: number): void;
}

/** A small count. Its buttons may be tapped quickly, and stay enabled so that they keep the focus. */
export function Stepper({ label, value, most, onChange }: Props) {
  const step = (by: number, word: string, icon: typeof Plus) => (
    <button
      type="button"
      aria-label={`${word} ${label.toLowerCase()}`}
      data-repeatable
      onClick={() => onChange(Math.max(0, Math.min(most, value + by)))}
    >
      <Icon of={icon} />
    </button>
  );
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class={classes("segmented stepper", value > 0 && "on")}>
        {step(-1, "Less", Minus)}
        <output>{value}</output>
        {step(1, "More", Plus)}
      </div>
    </fieldset>
  );
}
