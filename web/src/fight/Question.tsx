import type { Gauge } from "../generated/protocol";
import { rowOf } from "../net/store";
import { answer, type Prompt, sentAbout } from "./answers";
import { Chances } from "./Chances";
import { type AnswerProps, DiceAnswer, NumberEntry } from "./DiceAnswer";
import { FigureChip } from "./Figure";
import { Options } from "./Options";
import { GaugeChip } from "./vitals";

/** The pools that the options name as their price: the question covers the sheet that shows them. */
function purse({ who, options, fight }: Prompt): Gauge[] {
  if (fight) return [];
  const offered = options.map(({ label }) => label.toLowerCase()).join("\n");
  return (
    rowOf(who)?.pools.filter((pool) => pool.spendable && offered.includes(pool.label.toLowerCase())) ?? []
  );
}

/** The body of a prompt: why it is asked, and the controls that answer it. */
export function Question({ prompt, keypad, onKeypad }: AnswerProps) {
  const pools = purse(prompt);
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
      {/* Only hidden, so that what was tapped is still there if the answer is withdrawn or refused. */}
      <div class="stack tight" key={prompt.id} hidden={queued}>
        {/* The same prompt may come to ask for other dice, and then starts afresh. */}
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
