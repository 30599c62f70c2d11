import { signal, useSignal } from "@preact/signals";
import { ChevronDown, ChevronUp, Dices, Hourglass, SlidersHorizontal, X } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { answer, sendAbout, sentAbout } from "../fight/answers";
import { Modify } from "../fight/Modify";
import type { Place } from "../fight/promptPlaces";
import { Question } from "../fight/Question";
import { onDevice } from "../net/storage";
import { Button } from "../ui/Button";
import { closeDialog } from "../ui/Dialog";
import { classes, counted } from "../ui/words";
import { choose, currentPlace, onPhone, openPlaces, places, setOpen } from "./promptChoice";
import { answerField, attendTo, typedAhead, useTypedAhead } from "./promptKeys";
import { showing } from "./showing";

const keypad = signal(onDevice.read("keypad", matchMedia("(pointer: coarse)").matches));

function toggleKeypad() {
  keypad.value = !keypad.value;
  onDevice.write("keypad", keypad.value);
}

function Card({ place }: { place: Place }) {
  const { prompt } = place;
  const open = openPlaces.value.includes(place);
  const current = currentPlace.value === place;
  const ahead = typedAhead.value.keys.trim();
  // An attack that is held for the DM is held for this.
  const modifying = useSignal(prompt.who === "dm");
  const who = prompt.who === "dm" ? "DM" : prompt.name;

  // The rest of a roll is asked for in a new field, which takes the focus over.
  const card = useRef<HTMLLIElement>(null);
  const hadFocus = card.current?.contains(document.activeElement);
  useLayoutEffect(() => void (hadFocus && current && answerField()?.focus()), [prompt.id]);

  function turnTo() {
    choose(place);
    attendTo(open ? prompt.id : null);
  }

  function toggle() {
    setOpen(place, !open);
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
      {/* Only hidden, so that what was typed is still there when it is opened again. */}
      <div class="stack tight" hidden={!open}>
        <Question prompt={prompt} keypad={keypad.value} onKeypad={toggleKeypad} />
        {current && ahead && <p class="hint">Typed next: {ahead}</p>}
      </div>
    </li>
  );
}

export function Prompts() {
  const rolls = openPlaces.value.filter(({ prompt }) => prompt.dice.length && !sentAbout(prompt)?.listed);
  useTypedAhead();
  if (!places.value.length) return null;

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
        {places.value.map((place) => (
          <Card key={place.roll} place={place} />
        ))}
      </ul>
    </section>
  );
}

/** For a dialog that covers the questions. */
export function PromptsBehind() {
  const count = places.value.filter(({ prompt }) => !onPhone(prompt)).length;
  return count ? (
    <Button icon={Hourglass} tone="primary" onClick={closeDialog}>
      {counted(count, "question")} for you
    </Button>
  ) : null;
}
