import { ArrowRight } from "lucide";
import type { LogLine } from "../../generated/protocol";
import { classes } from "../base/words";
import { Icon } from "../ui/Icon";
import { CastingStage } from "./CastingStage";
import { Interruptions, Results, Rolls, Saves } from "./stageParts";

/** The headline of a call for saves leaves out several targets, since each gets a line below. */
function headline({ kind, text, actor, target }: LogLine): string {
  if (kind !== "saves" || !target?.includes(" and ")) return text;
  return text.split(` for ${target}`).join(actor ? ` against ${actor}` : "");
}

/** An attack, a casting or a call for saves, step by step as it happens. */
export function Stage({ lines, mostResults }: { lines: LogLine[]; mostResults: number }) {
  const [opening] = lines;
  if (!opening) return null;
  if (opening.kind === "use") return <CastingStage opening={opening} lines={lines} most={mostResults} />;
  const onSaves = opening.kind === "saves";
  const results = lines.filter((line) =>
    (onSaves ? ["condition"] : ["damage", "healing", "condition", "note"]).includes(line.kind),
  );
  return (
    <div class={classes("stage", onSaves && "on-saves")} key={opening.subject}>
      {opening.kind === "attack" && opening.actor && opening.target ? (
        <div class="stage-title">
          <strong>{opening.actor}</strong>
          <Icon of={ArrowRight} />
          <strong>{opening.target}</strong>
          <small>{opening.weapon}</small>
        </div>
      ) : (
        <p class="stage-call">{headline(opening)}</p>
      )}
      <Interruptions lines={lines} />
      <Rolls lines={lines} />
      {lines.some(({ kind }) => kind === "save") && <Saves lines={lines} most={mostResults} />}
      <Results lines={results.slice(-2)} />
    </div>
  );
}
