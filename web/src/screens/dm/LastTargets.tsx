import { computed } from "@preact/signals";
import { Traits } from "../../shared/fight/sheet";
import { ConditionChip } from "../../shared/fight/vitals";
import { present, view } from "../../shared/net/store";
import { Portrait } from "../../shared/ui/Portrait";
import { Standing } from "./Nameplate";
import { actor, select } from "./selection/selection";

const MOST = 4;

/** Read from the log, so that it follows undo, and what was done from a phone or the command bar. */
export const lastTargets = computed(() => {
  const name = actor.value?.name;
  const others = present.value.filter((row) => row.name !== name);
  for (const { lines, undone } of name ? [...(view.value?.log ?? [])].reverse() : []) {
    const aimed = lines.filter(({ kind, actor }) => actor === name && (kind === "attack" || kind === "use"));
    const names = aimed.flatMap(({ target = "" }) => [target, ...target.split(/, | and /)]);
    const rows = others.filter((row) => names.includes(row.name));
    if (rows.length && !undone) return rows;
  }
  return [];
});

export function LastTargets() {
  const rows = lastTargets.value;
  const [only] = rows.length === 1 ? rows : [];
  return (
    <>
      {rows.slice(0, MOST).map((row) => (
        <button key={row.id} type="button" class="nameplate last-target" onClick={() => select([row.id])}>
          <span class="unseen">Open the sheet of </span>
          <Portrait of={row} size={only ? "3.5rem" : "2.25rem"} />
          <span>
            <strong>{row.name}</strong>
            <Standing row={row} />
          </span>
        </button>
      ))}
      {rows.length > MOST && <p class="hint">And {rows.length - MOST} more.</p>}
      {!!only?.conditions.length && (
        <div class="row">
          {only.conditions.map((condition) => (
            <ConditionChip key={condition.id} condition={condition} />
          ))}
        </div>
      )}
      {only && <Traits row={only} />}
    </>
  );
}
