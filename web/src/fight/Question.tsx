import { Button } from "../ui/Button";
import { answer } from "./answers";
import { type AnswerProps, DiceAnswer, NumberEntry } from "./DiceAnswer";
import { FigureChip } from "./Figure";

/** The body of a prompt: why it is asked, and the controls that answer it. */
export function Question({ prompt, keypad, onKeypad }: AnswerProps) {
  return (
    <>
      {(prompt.figure || prompt.reasons.length > 0) && (
        <div class="row">
          {prompt.figure && <FigureChip figure={prompt.figure} />}
          {prompt.reasons.map((reason) => (
            <span key={reason} class="chip wraps">
              {reason}
            </span>
          ))}
        </div>
      )}
      {/* The same prompt may come to ask for other dice, and then starts afresh. */}
      {prompt.dice.length > 0 && (
        <DiceAnswer key={prompt.dice.join()} prompt={prompt} keypad={keypad} onKeypad={onKeypad} />
      )}
      {prompt.options.length > 0 && (
        <div class="row options">
          {prompt.options.map(({ value, label }, index) => (
            <Button
              key={value}
              class="grow"
              tone={index ? undefined : "primary"}
              onClick={() => answer(prompt, { value })}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
      {!prompt.dice.length && !prompt.options.length && (
        <NumberEntry label="Amount" keypad={keypad} onNumbers={([total]) => answer(prompt, { total })} />
      )}
    </>
  );
}
