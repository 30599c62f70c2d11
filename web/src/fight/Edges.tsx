import { view } from "../net/store";
import { Button } from "../ui/Button";
import { Stepper } from "../ui/Stepper";

const MOST_DICE = 20;

export interface Edge {
  advantage: number;
  disadvantage: number;
}

export const NO_EDGE: Edge = { advantage: 0, disadvantage: 0 };

const KINDS = [
  ["advantage", "Advantage"],
  ["disadvantage", "Disadvantage"],
] as const;

/** Counted where the dice stack, else switched. Both can be on: whether they cancel is for the rules. */
export function Edges({ value, onChange }: { value: Edge; onChange(value: Edge): void }) {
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
