import { useSignal } from "@preact/signals";
import { Delete, Dices, Grid3x3 } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PromptView } from "../../generated/protocol";
import { wholeNumber } from "../base/words";
import { Button } from "../ui/Button";
import { bound, Form, Segmented } from "../ui/fields";
import { DigitPad, FacePad } from "../ui/Keypad";
import { answer, diceWords } from "./answers";
import { Dice } from "./Dice";

const MOST_FACE_KEYS = 20;
const MOST_DICE = 12;
const NATURALS = [
  ["", "Neither"],
  ["crit", "Critical"],
  ["fumble", "Fumble"],
] as const;

export interface AnswerProps {
  prompt: PromptView;
  /** Whether to show a keypad on the screen, in place of a text field. */
  keypad: boolean;
  /** Switches the keypad on or off. Only a screen with a keyboard passes it. */
  onKeypad?(): void;
}

interface EntryProps {
  label: string;
  keypad: boolean;
  several?: boolean;
  /** Whether the field takes the focus when it appears. */
  focused?: boolean;
  onEmpty?(): void;
  onNumbers(numbers: number[]): void;
}

/** Numbers that are typed, or tapped in digit by digit. */
export function NumberEntry({ label, keypad, several, focused, onEmpty, onNumbers }: EntryProps) {
  const text = useSignal("");
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (focused && input.current?.focus()), []);

  function submit() {
    const numbers = text.value.split(/[\s,]+/).flatMap((word) => wholeNumber(word) ?? []);
    if (numbers.length) onNumbers(numbers);
    else onEmpty?.();
  }

  return (
    <Form onSubmit={submit}>
      <div class="joined">
        <input
          ref={input}
          data-answer
          aria-label={label}
          placeholder={label}
          value={text.value}
          inputMode={keypad ? "none" : undefined}
          pattern={several ? "[0-9, ]*" : "\\s*-?\\d{1,9}\\s*"}
          title={several ? "Faces, with spaces between them" : "A whole number"}
          required={!onEmpty}
          autocomplete="off"
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
        <Button submit tone="primary">
          {onEmpty && !text.value ? "Roll" : "Enter"}
        </Button>
      </div>
      {keypad && <DigitPad value={text} />}
    </Form>
  );
}

function TappedFaces({ prompt }: { prompt: PromptView }) {
  const faces = useSignal<number[]>([]);
  const sides = prompt.dice[faces.value.length];
  const first = Math.max(0, faces.value.length - MOST_DICE + 1);
  const dice = prompt.dice.map((die, at) => ({
    sides: die,
    face: faces.value[at],
    role: prompt.roles[at],
    due: at === faces.value.length,
  }));
  const back = () => (faces.value = faces.value.slice(0, -1));

  function add(face: number) {
    faces.value = [...faces.value, face];
    if (faces.value.length < prompt.dice.length) return;
    answer(prompt, { roll: faces.value }, { refused: back });
  }

  return (
    <>
      <div class="row spread">
        <Dice dice={dice.slice(first)} most={MOST_DICE} />
        {sides && faces.value.length > 0 && (
          <Button icon={Delete} label="Take back the last die" onClick={back} />
        )}
      </div>
      {sides && sides <= MOST_FACE_KEYS && <FacePad sides={sides} onFace={add} />}
      {sides && sides > MOST_FACE_KEYS && (
        <NumberEntry
          key={faces.value.length}
          label={`Face of the d${sides}`}
          keypad
          onNumbers={([face = 0]) => add(face)}
        />
      )}
    </>
  );
}

/** Answers a roll with real dice, face by face or as a total, or asks the server to roll. */
export function DiceAnswer({ prompt, keypad, onKeypad }: AnswerProps) {
  const asTotal = useSignal(false);
  const natural = useSignal<"" | "crit" | "fumble">("");
  const rollForMe = () => answer(prompt, { value: "roll" });
  const giveTotal = ([total]: number[]) =>
    answer(prompt, { total, crit: natural.value === "crit", fumble: natural.value === "fumble" });

  return (
    <>
      {asTotal.value && prompt.kind === "attack" && (
        <Segmented label="The die showed" choices={NATURALS} {...bound(natural)} />
      )}
      {asTotal.value && (
        <NumberEntry
          label="Total, with modifiers"
          keypad={keypad}
          focused={!!onKeypad}
          onNumbers={giveTotal}
        />
      )}
      {!asTotal.value && keypad && <TappedFaces prompt={prompt} />}
      {!asTotal.value && !keypad && prompt.roles.some(Boolean) && (
        <Dice dice={prompt.dice.map((sides, at) => ({ sides, role: prompt.roles[at] }))} most={MOST_DICE} />
      )}
      {!asTotal.value && !keypad && (
        <NumberEntry
          label={`${prompt.dice.length > 1 ? "Faces" : "Face"} of ${diceWords(prompt.dice)}`}
          keypad={false}
          several
          onEmpty={rollForMe}
          onNumbers={(roll) => answer(prompt, { roll })}
        />
      )}
      <div class="row">
        {(keypad || asTotal.value) && (
          <Button icon={onKeypad ? undefined : Dices} class="grow" onClick={rollForMe}>
            Roll for me
          </Button>
        )}
        <Button class="grow" onClick={() => (asTotal.value = !asTotal.value)}>
          {asTotal.value ? "Give faces" : "Give a total"}
        </Button>
        {onKeypad && <Button icon={Grid3x3} label="Keypad" pressed={keypad} onClick={onKeypad} />}
      </div>
    </>
  );
}
