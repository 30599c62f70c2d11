import { useLayoutEffect, useRef } from "preact/hooks";
import type { View } from "../../generated/protocol";
import { EntryLines } from "../fight/Log";
import { Roster } from "../fight/Roster";
import { Stage } from "../fight/Stage";
import { stageLines } from "../fight/stageLines";
import { namesOf } from "../fight/turn";
import { ConditionChip } from "../fight/vitals";
import { isDm } from "../net/store";

const MOST_NAMES = 6;

function LogThen({ fight: { log, position } }: { fight: View }) {
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [log]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
    <section ref={box} class="log" aria-label="The log until then" tabIndex={0}>
      {log.map((entry) => (
        <EntryLines key={entry.position} entry={entry} newest={entry.position === position} />
      ))}
      {!log.length && <p class="hint">Nothing has happened yet. Press Play, or drag along the timeline.</p>}
    </section>
  );
}

/** A fight as it stood at one position, with no controls. */
export function PastFight({ fight }: { fight: View }) {
  const scene = fight.turn.phase === "running" ? stageLines(fight.log) : [];
  const rows = fight.combatants.filter((row) => !row.waiting);
  const unseen = isDm.value ? rows.filter((row) => row.seen_as === null) : [];
  const order = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    order.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [fight.turn.name]);
  return (
    <div class="moment">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard */}
      <section ref={order} class="moment-order stack tight" aria-label="The order then" tabIndex={0}>
        {fight.scene.length > 0 && (
          <div class="row">
            {fight.scene.map((effect) => (
              <ConditionChip key={effect.id} condition={effect} />
            ))}
          </div>
        )}
        <Roster rows={rows} turn={fight.turn} detailed />
        {unseen.length > 0 && <p class="hint">Unseen by the players then: {namesOf(unseen, MOST_NAMES)}.</p>}
      </section>
      <div class="moment-story">
        {scene.length > 0 && <Stage lines={scene} cast={fight.combatants} />}
        <LogThen fight={fight} />
      </div>
    </div>
  );
}
