import { view } from "../net/store";
import { Button } from "../ui/Button";
import { Stepper } from "../ui/Stepper";

const MOST_DICE = 20;

export interface Advantage {
  advantage: number;
  disadvantage: number;
}

export const NO_ADVANTAGE: Advantage = { advantage: 0, disadvantage: 0 };

const KINDS = [
  ["advantage", "Advantage"],
  ["disadvantage", "Disadvantage"],
] as const;

/** Counters where advantage stacks, else switches. Both can be on: the rules say whether they cancel. */
export function AdvantageControls({
  value,
  onChange,
}: {
  value: Advantage;
  onChange(value: Advantage): void;
}) {
  return (
    <div class="pair close">
      {KINDS.map(([kind, label]) => {
        const set = (count: number) => onChange({ ...value, [kind]: count });
        return view.value?.rules.stacking ? (
          <Stepper key={kind} label={label} value={value[kind]} most={MOST_DICE} onChange={set} />
        ) : (
          <Button key={kind} pressed={value[kind] > 0} onClick={() => set(value[kind] ? 0 : 1)}>
            {label}
          </Button>
        );
      })}
    </div>
  );
}
