import type { TurnView } from "../../generated/protocol";
import { EntryTile } from "../../shared/fight/Spells";
import { GaugeAmount } from "../../shared/fight/vitals";
import { Weapon } from "../../shared/fight/Weapons";
import { present } from "../../shared/net/store";
import { selectedIds } from "./selection/selection";

/** The legendary actions on offer between turns, or the lair actions on the lair's turn. */
export function OffTurn({ kind, turn }: { kind: "legendary" | "lair"; turn: TurnView }) {
  return (
    <div class={`off-turn ${kind}`}>
      {present.value.map((row) => {
        const weapons = row.attacks.filter((weapon) => weapon.off_turn === kind);
        const entries = [...row.spells, ...row.features].filter((entry) => entry.off_turn === kind);
        if (!(weapons.length + entries.length) || row.defeated || turn.acting.includes(row.id)) return null;
        const left = row.pools.find(({ name }) => name === `${kind}_actions`);
        return (
          <details key={row.id} open>
            <summary>
              {row.name}: {kind} actions {left && <GaugeAmount gauge={left} />}
            </summary>
            <ul class="stack tight">
              {weapons.map((weapon) => (
                <Weapon key={weapon.name} actor={row} weapon={weapon} picked={selectedIds.value} />
              ))}
              {entries.map((entry) => (
                <EntryTile key={entry.name} actor={row} entry={entry} picked={selectedIds.value} />
              ))}
            </ul>
          </details>
        );
      })}
    </div>
  );
}
