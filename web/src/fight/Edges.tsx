import { Stepper } from "../ui/Stepper";

const MOST_DICE = 20;

export interface Edge {
  advantage: number;
  disadvantage: number;
}

export const NO_EDGE: Edge = { advantage: 0, disadvantage: 0 };

/** Both are counted and both are sent: whether they cancel is for the rules to say. */
export function Edges({ value, onChange }: { value: Edge; onChange(value: Edge): void }) {
  return (
    <div class="pair close">
      <Stepper
        label="Advantage"
        value={value.advantage}
        most={MOST_DICE}
        onChange={(advantage) => onChange({ ...value, advantage })}
      />
      <Stepper
        label="Disadvantage"
        value={value.disadvantage}
        most={MOST_DICE}
        onChange={(disadvantage) => onChange({ ...value, disadvantage })}
      />
    </div>
  );
}
