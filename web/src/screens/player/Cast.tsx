import type { CombatantView } from "../../generated/protocol";
import { classes } from "../../shared/base/words";
import { Health } from "../../shared/fight/vitals";
import { view } from "../../shared/net/store";
import { Portrait } from "../../shared/ui/Portrait";

const MOST_FACES = 3;

interface Props {
  mine: CombatantView[];
  chosen?: CombatantView;
  onChoose(id: string): void;
}

/** "Fern's Wolf 2" is "Wolf 2" on Fern's own phone. */
function shortName({ name }: CombatantView, mine: CombatantView[]): string {
  const owner = mine.find((one) => name.startsWith(`${one.name}'s `));
  return owner ? name.slice(`${owner.name}'s `.length) : name;
}

/** All whom this phone plays, each with its health. A dot marks those who have yet to use their action. */
export function Cast({ mine, chosen, onChoose }: Props) {
  return (
    <fieldset class={classes("cast", mine.length > MOST_FACES && "many")} aria-label="Character">
      {mine.map((row) => {
        const due = view.value?.turn.acting.includes(row.id) && !row.spent.includes("action");
        return (
          <button
            key={row.id}
            type="button"
            class={classes(due && "due")}
            aria-pressed={row === chosen}
            onClick={() => onChoose(row.id)}
          >
            {mine.length <= MOST_FACES && <Portrait of={row} size="2rem" />}
            <span>
              <strong>{shortName(row, mine)}</strong> <Health row={row} />
            </span>
          </button>
        );
      })}
    </fieldset>
  );
}
