import { Check } from "lucide";
import type { ComponentChildren } from "preact";
import type { CombatantView } from "../../generated/protocol";
import { Icon } from "../ui/Icon";
import { Portrait } from "../ui/Portrait";
import { Health, Name } from "./vitals";

interface Props {
  row: CombatantView;
  /** Given only where several targets can be picked. */
  picked?: boolean;
  /** The darts that it has been given, where each tap gives one more. */
  darts?: number;
  children?: ComponentChildren;
  onPick(): void;
}

export function Target({ row, picked, darts, children, onPick }: Props) {
  return (
    <button
      type="button"
      class="target"
      aria-pressed={picked}
      data-repeatable={darts === undefined ? undefined : true}
      onClick={onPick}
    >
      {picked ? (
        <span class="side picked">{darts ? <b aria-hidden="true">{darts}</b> : <Icon of={Check} />}</span>
      ) : (
        <Portrait of={row} />
      )}
      <span class="target-name">
        <span class="row spread">
          <Name name={row.name} />
          <Health row={row} />
        </span>
        {children}
        {!!darts && <span class="unseen">takes {darts}</span>}
      </span>
    </button>
  );
}
