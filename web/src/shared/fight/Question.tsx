import type { Gauge } from "../../generated/protocol";
import { rowOf } from "../net/store";
import { answer, type Prompt, sentAbout } from "./answers";
import { Chances } from "./Chances";
import { type AnswerProps, DiceAnswer, NumberEntry } from "./DiceAnswer";
import { FigureChip } from "./Figure";
import { Options } from "./Options";
import { GaugeChip } from "./vitals";

/** The pools that the options cost. They are repeated here because the question covers the sheet. */
function costPools({ who, options, fight }: Prompt): Gauge[] {
  if (fight) return [];
  const offered = options.map(({ label }) => label.toLowerCase()).join("\n");
  const isNamed = ({ label, slot }: Gauge) =>
    offered.includes(slot ? `level ${slot} slot` : label.toLowerCase());
  return rowOf(who)?.pools.filter((pool) => pool.spendable && isNamed(pool)) ?? [];
}

/** The body of a prompt: why it is asked, and the controls that answer it. */
export function Question({ prompt, keypad, onKeypad }: AnswerProps) {
  const pools = costPools(prompt);
  const queued = !!sentAbout(prompt)?.listed;
  return (
    <>
      {prompt.reasons.length > 0 && <p class="hint">{prompt.reasons.join(" · ")}</p>}
      {prompt.about && <p class="about">{prompt.about}</p>}
      {(prompt.figure || prompt.odds || pools.length > 0) && (
        <div class="row">
          {prompt.figure && <FigureChip figure={prompt.figure} />}
          {prompt.odds && <Chances odds={prompt.odds} />}
          {pools.map((pool) => (
            <GaugeChip key={pool.name} gauge={pool} />
          ))}
        </div>
      )}
      {queued && <p class="hint">Your answer is on its way. Withdraw it to give another.</p>}
      {/* The controls stay mounted, so that tapped faces survive a withdrawn or refused answer. */}
      <div class="stack tight" key={prompt.id} hidden={queued}>
        {/* The key resets the faces when the same prompt comes to ask for other dice. */}
        {prompt.dice.length > 0 && (
          <DiceAnswer key={prompt.dice.join()} prompt={prompt} keypad={keypad} onKeypad={onKeypad} />
        )}
        {prompt.options.length > 0 && <Options prompt={prompt} />}
        {!prompt.dice.length && !prompt.options.length && (
          <NumberEntry label="Amount" keypad={keypad} onNumbers={([total]) => answer(prompt, { total })} />
        )}
      </div>
    </>
  );
}
