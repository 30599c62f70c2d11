import { Dices, type IconNode, MoveRight, Shield, Sparkles, Swords, Zap } from "lucide";
import type { LogLine } from "../../generated/protocol";
import { capital, classes, listed } from "../base/words";
import { rows } from "../net/store";
import { Icon } from "../ui/Icon";
import { shortened } from "./alike";
import { type Story, storyOf } from "./stageBeats";
import { type Cast, Faces, FateRow, Rolls } from "./stageParts";
import { Name } from "./vitals";

const MOST_NAMED = 2;
/** A story with more captions and rows than this gives less room to its faces. */
const SHORT = 3;

const ICONS: Partial<Record<LogLine["kind"], IconNode>> = {
  attack: Swords,
  defense: Shield,
  reaction: Zap,
  use: Zap,
  roll: Dices,
  saves: Dices,
};

function Side({ names, cast }: { names: readonly string[]; cast: Cast }) {
  return (
    <div class="stage-side">
      <Faces names={names} cast={cast} />
      <Name name={names.length > MOST_NAMED ? `${names.length} targets` : listed(shortened(names))} />
    </div>
  );
}

function Title({ opening, additions, cast }: { opening: LogLine; additions: string[]; cast: Cast }) {
  const { kind, actor = "", target, targets = target ? [target] : [], weapon, title } = opening;
  const others = targets.length === 1 && targets[0] === actor ? [] : targets;
  return (
    <div class={classes("stage-title", !others.length && "alone")}>
      <Side names={[actor]} cast={cast} />
      <p class={classes("stage-deed", kind !== "attack" && "casting")}>
        <strong>{weapon || "Attack"}</strong>
        {title && <small>{title}</small>}
        {[...new Set(additions)].map((name) => (
          <span key={name}>+ {name}</span>
        ))}
        {others.length > 0 && <Icon of={MoveRight} />}
      </p>
      {others.length > 0 && <Side names={others} cast={cast} />}
    </div>
  );
}

function captionOf({ kind, text, actor, weapon = "", title = "" }: LogLine, { opening }: Story): string {
  if (kind === "roll") return `${actor} rolls ${title}`;
  if (kind === "attack") return `${actor} attacks${weapon && ` with ${weapon}`}`;
  if (kind !== "saves") return text;
  return weapon === opening?.weapon || title.startsWith(weapon) ? title : `${capital(weapon)}: ${title}`;
}

function Caption({ line, story }: { line: LogLine; story: Story }) {
  return (
    <p class={`stage-caption is-${line.kind}`}>
      <Icon of={ICONS[line.kind] ?? Sparkles} /> {captionOf(line, story)}
    </p>
  );
}

/** An action as one story, to its end: the attack or the casting, its dice, and all that came of it. */
export function Stage({ lines, cast = rows.value }: { lines: LogLine[]; cast?: Cast }) {
  const story = storyOf(lines);
  const { opening, additions, defenses, beats } = story;
  const length = beats.reduce((sum, { fates }) => sum + 1 + fates.length, defenses.length - 1);
  return (
    <div class={classes("stage", length > SHORT && "long")} key={lines[0]?.subject ?? lines[0]?.text}>
      {opening && <Title opening={opening} additions={additions} cast={cast} />}
      {defenses.map((line, at) => (
        <Caption key={at} line={line} story={story} />
      ))}
      {beats.map(({ caption, rolls, fates }, at) => (
        <div
          key={at}
          class={classes("beat", caption && (caption.kind === "roll" ? "lone-roll" : "captioned"))}
        >
          {caption && <Caption line={caption} story={story} />}
          <Rolls lines={rolls} />
          {fates.length > 0 && (
            <ul>
              {fates.map((fate, index) => (
                <FateRow key={index} fate={fate} cast={cast} />
              ))}
            </ul>
          )}
        </div>
      ))}
    </div>
  );
}
