import { useLayoutEffect } from "preact/hooks";
import type { CombatantView, LogLine, TurnView, View } from "../../generated/protocol";
import { Drama } from "../../shared/fight/Drama";
import { Live } from "../../shared/fight/Live";
import { SceneEffects } from "../../shared/fight/SceneEffects";
import { Stage } from "../../shared/fight/Stage";
import { currentDrama, stageLines } from "../../shared/fight/stageLines";
import { inRound, nextNames, turnTitle } from "../../shared/fight/turn";
import { Name } from "../../shared/fight/vitals";
import { ClosingHash } from "../../shared/history/ClosingHash";
import { present, replayed, shown, table } from "../../shared/net/store";
import { Backdrop } from "../../shared/ui/Backdrop";
import { Qr } from "../../shared/ui/Qr";
import { Lineup } from "./Lineup";
import { OpenPrompts } from "./OpenPrompts";
import { ReplayMark } from "./ReplayMark";
import { ShrinkToFit } from "./ShrinkToFit";

const MOST_ROWS = 30;
const MOST_SAVES = 8;
const RECENT_LINES = 4;

/** The fewer the rows, the larger they are drawn. The stylesheet holds the sizes. */
const DENSITIES = [
  { upTo: 6, name: "roomy", columns: 1 },
  { upTo: 9, name: "snug", columns: 1 },
  { upTo: 18, name: "double", columns: 2 },
  { upTo: Infinity, name: "triple", columns: 3 },
] as const;

/** The rows to show: if not all fit, those whose turns come soonest, always with the acting and next. */
function fitting(rows: CombatantView[], { acting, next }: TurnView): CombatantView[] {
  if (rows.length <= MOST_ROWS) return rows;
  // On a hidden creature's turn nobody is seen to act, and the list starts with who is next.
  const first = acting[0] ?? next[0];
  const from = Math.max(
    0,
    rows.findIndex((row) => row.id === first),
  );
  const coming = [...rows.slice(from), ...rows.slice(0, from)];
  const wanted = [...next, ...acting, ...coming.filter((row) => !row.defeated).map((row) => row.id)];
  const kept = [...new Set([...wanted, ...coming.map((row) => row.id)])].slice(0, MOST_ROWS);
  return coming.filter((row) => kept.includes(row.id));
}

function JoinCode({ large }: { large?: boolean }) {
  const link = table.value?.links?.join;
  if (!link) return large ? <p class="join-code large">Waiting for the fight to start</p> : null;
  return (
    <div class={large ? "join-code large" : "join-code"}>
      <Qr text={link} label="QR code to join" />
      <p>{large ? "Scan to join, then tap your character" : "Join"}</p>
    </div>
  );
}

function Centre({ fight }: { fight: View }) {
  const scene = stageLines(fight.log);
  if (fight.turn.phase === "preparing") return <JoinCode large />;
  if (fight.turn.phase === "ended" && !replayed.value) return <ClosingHash />;
  if (scene.length && fight.turn.phase === "running") return <Stage lines={scene} mostResults={MOST_SAVES} />;
  const recent = fight.log
    .slice(-2 * RECENT_LINES)
    .flatMap((entry) =>
      entry.undone ? [] : entry.lines.map((line) => ({ ...line, corrected: entry.corrected })),
    )
    .filter((line) => !["turn", "round", "roll", "damage-roll", "ammunition"].includes(line.kind));
  return (
    <div class="recent">
      {recent.slice(-RECENT_LINES).map((line, index) => (
        <p key={index}>
          {line.text}
          {line.corrected && " (Corrected later.)"}
        </p>
      ))}
    </div>
  );
}

/** Announces a drama over the screen, while its attack goes on underneath. */
function DramaOverlay({ fight, drama }: { fight: View; drama: LogLine }) {
  return (
    <main class="tv takeover" aria-label={drama.title}>
      <ShrinkToFit>
        <Drama line={drama} />
      </ShrinkToFit>
      <section class="tv-stage" aria-label="Stage">
        <ShrinkToFit>
          <Stage lines={stageLines(fight.log)} mostResults={MOST_SAVES} />
        </ShrinkToFit>
        <OpenPrompts fight={fight} />
      </section>
    </main>
  );
}

function Fight({ fight }: { fight: View }) {
  const { turn } = fight;
  const rows = fitting(present.value, turn);
  const beyond = present.value.length - rows.length;
  const density = DENSITIES.find(({ upTo }) => rows.length <= upTo) ?? DENSITIES[0];
  const next = nextNames(turn);
  return (
    <main class={`tv ${density.name}`}>
      <header class="tv-head">
        <p class="tv-round">
          {inRound(turn) && (
            <>
              <small>Round</small> {turn.round}
            </>
          )}
        </p>
        <div class="tv-turn">
          <h1 key={turn.name} aria-label={turnTitle(turn)}>
            <Name name={turnTitle(turn)} />
          </h1>
          <p class="cut">{next ? `Next: ${next}` : fight.name || table.value?.name}</p>
        </div>
        {beyond > 0 && <p class="tv-beyond">+{beyond} more in the fight</p>}
        {turn.phase !== "preparing" && <JoinCode />}
      </header>
      <Lineup rows={rows} turn={turn} columns={density.columns} />
      <section class="tv-stage" aria-label="Stage">
        <SceneEffects />
        <ShrinkToFit>
          <Centre fight={fight} />
        </ShrinkToFit>
        <OpenPrompts fight={fight} />
      </section>
    </main>
  );
}

function Showing() {
  const fight = shown.value;
  const drama = fight?.turn.phase === "running" && currentDrama(fight.log);
  if (fight) return drama ? <DramaOverlay fight={fight} drama={drama} /> : <Fight fight={fight} />;
  return (
    <main class="tv-idle">
      <h1>{table.value?.name}</h1>
      <JoinCode large />
    </main>
  );
}

export function Television() {
  return (
    <>
      <Backdrop />
      {replayed.value && <ReplayMark />}
      <Showing />
    </>
  );
}

export function TableScreen({ token }: { token: string }) {
  useLayoutEffect(() => {
    document.title = "Table · Roundkeeper";
  }, []);
  return (
    <Live screen="table" token={token}>
      <Television />
    </Live>
  );
}
