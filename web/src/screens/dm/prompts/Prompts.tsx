import { signal, useSignal } from "@preact/signals";
import { ChevronDown, ChevronUp, Dices, Hourglass, SlidersHorizontal, X } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { onDevice } from "../../../shared/base/storage";
import { classes, counted } from "../../../shared/base/words";
import { answer, sendAbout, sentAbout } from "../../../shared/fight/answers";
import { Modify } from "../../../shared/fight/Modify";
import type { PromptSlot } from "../../../shared/fight/promptSlots";
import { Question } from "../../../shared/fight/Question";
import { showing } from "../../../shared/fight/showing";
import { Button } from "../../../shared/ui/Button";
import { closeDialog } from "../../../shared/ui/Dialog";
import { choose, currentSlot, onPhone, openSlots, setOpen, slots } from "./promptChoice";
import { answerField, attendTo, typedAhead, useTypedAhead } from "./promptKeys";

const keypad = signal(onDevice.read("keypad", matchMedia("(pointer: coarse)").matches));

function toggleKeypad() {
  keypad.value = !keypad.value;
  onDevice.write("keypad", keypad.value);
}

function Card({ slot }: { slot: PromptSlot }) {
  const { prompt } = slot;
  const open = openSlots.value.includes(slot);
  const current = currentSlot.value === slot;
  const ahead = typedAhead.value.keys.trim();
  // An attack is held for the DM so that it can be modified, so those controls start open.
  const modifying = useSignal(prompt.who === "dm");
  const who = prompt.who === "dm" ? "DM" : prompt.name;

  // The rest of a roll is asked for in a new field, which takes the focus over.
  const card = useRef<HTMLLIElement>(null);
  const hadFocus = card.current?.contains(document.activeElement);
  useLayoutEffect(() => void (hadFocus && current && answerField()?.focus()), [prompt.id]);

  function turnTo() {
    choose(slot);
    attendTo(open ? prompt.id : null);
  }

  function toggle() {
    setOpen(slot, !open);
    attendTo(open ? null : prompt.id);
  }

  return (
    <li
      ref={card}
      class={classes("prompt stack tight", open && "open", current && "current")}
      aria-current={current}
      onPointerDown={turnTo}
      onFocusCapture={turnTo}
      data-prompt={prompt.id}
      aria-label={`${who}: ${prompt.title}`}
    >
      {prompt.fight && <p class="elsewhere cut">In “{showing.value?.name}”</p>}
      <div class="prompt-head">
        <p class="grow">
          <strong>{!open && onPhone(prompt) ? `Waiting for ${who}` : who}</strong> {prompt.title}
        </p>
        {prompt.modifiable && (
          <Button
            icon={SlidersHorizontal}
            label="Modify the roll"
            tone="quiet"
            expanded={modifying.value}
            onClick={() => (modifying.value = !modifying.value)}
          />
        )}
        {open && (
          <Button
            icon={X}
            label="Cancel the question"
            tone="quiet"
            onClick={() => sendAbout(prompt, { type: "cancel", prompt: prompt.id })}
          />
        )}
        <Button
          icon={open ? ChevronDown : ChevronUp}
          label={open ? "Put aside" : "Answer here"}
          tone="quiet"
          onClick={toggle}
        />
      </div>
      {modifying.value && prompt.modifiable && (
        <Modify prompt={prompt} onDone={() => (modifying.value = false)} />
      )}
      {/* The controls stay mounted, so that what was typed is still there when the card is opened again. */}
      <div class="stack tight" hidden={!open}>
        <Question prompt={prompt} keypad={keypad.value} onKeypad={toggleKeypad} />
        {current && ahead && <p class="hint">Typed next: {ahead}</p>}
      </div>
    </li>
  );
}

export function Prompts() {
  const rolls = openSlots.value.filter(({ prompt }) => prompt.dice.length && !sentAbout(prompt)?.listed);
  useTypedAhead();
  if (!slots.value.length) return null;

  function rollAll() {
    for (const { prompt } of rolls) answer(prompt, { value: "roll" });
  }

  return (
    <section class="prompts stack tight" aria-label="Questions">
      {rolls.length > 1 && (
        <Button icon={Dices} onClick={rollAll}>
          Roll all {rolls.length}
        </Button>
      )}
      <ul class="stack tight">
        {slots.value.map((slot) => (
          <Card key={slot.roll} slot={slot} />
        ))}
      </ul>
    </section>
  );
}

/** Counts the DM's open questions, in a dialog that covers them. */
export function CoveredPrompts() {
  const count = slots.value.filter(({ prompt }) => !onPhone(prompt)).length;
  return count ? (
    <Button icon={Hourglass} tone="primary" onClick={closeDialog}>
      {counted(count, "question")} for you
    </Button>
  ) : null;
}
