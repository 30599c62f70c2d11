/** What the table screen's stage holds: the story under way or, between stories, whoever is to act. */
import { Dices } from "lucide";
import type { CombatantView, View } from "../../generated/protocol";
import { classes, listed } from "../../shared/base/words";
import { shortened } from "../../shared/fight/alike";
import { Stage } from "../../shared/fight/Stage";
import { openingOf } from "../../shared/fight/stageBeats";
import { isNewRound, stageLines } from "../../shared/fight/stageLines";
import { Faces } from "../../shared/fight/stageParts";
import { ConditionChip, Name } from "../../shared/fight/vitals";
import { ClosingHash } from "../../shared/history/ClosingHash";
import { present, replayed, rowsOf } from "../../shared/net/store";
import { Icon } from "../../shared/ui/Icon";
import { Portrait } from "../../shared/ui/Portrait";
import { JoinCode } from "./JoinCode";

const RECENT_LINES = 3;
const UNTOLD = ["turn", "round", "roll", "verdict", "damage-roll", "saves", "save", "ammunition"];

function Recent({ fight: { log } }: { fight: View }) {
  const lines = log
    .slice(-4 * RECENT_LINES)
    .flatMap(({ undone, lines, corrected }) => (undone ? [] : lines.map((line) => ({ ...line, corrected }))));
  const ofThisRound = lines.slice(lines.map(({ kind }) => kind).lastIndexOf("round") + 1);
  const told = ofThisRound.filter(({ kind }) => !UNTOLD.includes(kind));
  return (
    <div class="recent">
      {told.slice(-RECENT_LINES).map((line, index) => (
        <p key={index}>
          {line.text}
          {line.corrected && " (Corrected later.)"}
        </p>
      ))}
    </div>
  );
}

/** With nobody seen to act, as on the DM's turn, the dice take the place of a face. */
function Spotlight({ rows, small }: { rows: CombatantView[]; small: boolean }) {
  const names = rows.map(({ name }) => name);
  return (
    <div class={classes("spotlight", small && "small")} key={names.join()}>
      {rows.length > 0 ? (
        <Faces names={names} cast={rows} />
      ) : (
        <span class="side portrait unknown">
          <Icon of={Dices} />
        </span>
      )}
      {rows.length > 0 && <Name name={listed(shortened(names))} />}
      {rows.length === 1 && !small && (
        <p>
          {rows[0]?.conditions.map((each) => (
            <ConditionChip key={each.id} condition={each} />
          ))}
        </p>
      )}
    </div>
  );
}

function Ending() {
  const party = present.value.filter(({ side }) => side === "players");
  return (
    <>
      <p class="curtain-call">
        {party.map((row) => (
          <Portrait key={row.id} of={row} />
        ))}
      </p>
      <ClosingHash />
    </>
  );
}

export function Centre({ fight }: { fight: View }) {
  const { turn, log } = fight;
  if (turn.phase === "preparing") return <JoinCode large />;
  if (turn.phase === "ended") return replayed.value ? <Recent fight={fight} /> : <Ending />;
  const lines = stageLines(log);
  return (
    <>
      {isNewRound(log) && (
        <p class="new-round" key={turn.round}>
          Round {turn.round}
        </p>
      )}
      {!openingOf(lines) && <Spotlight rows={rowsOf(turn.acting)} small={lines.length > 1} />}
      {lines.length > 0 ? <Stage lines={lines} /> : <Recent fight={fight} />}
    </>
  );
}
