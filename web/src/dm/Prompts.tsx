import { computed, signal, useSignal } from "@preact/signals";
import { ChevronDown, ChevronUp, Dices, Hourglass, SlidersHorizontal, X } from "lucide";
import { answer, type Prompt, sendAbout } from "../fight/answers";
import { Modify } from "../fight/Modify";
import { Question } from "../fight/Question";
import type { PromptView } from "../generated/protocol";
import { onDevice } from "../net/storage";
import { encounter, table, view } from "../net/store";
import { Button } from "../ui/Button";
import { closeDialog } from "../ui/Dialog";
import { classes, counted } from "../ui/words";
import { askedElsewhere } from "./lookout";
import { showing } from "./showing";

const keypad = signal(onDevice.read("keypad", matchMedia("(pointer: coarse)").matches));
/** The DM's own choice to open a prompt or put it aside. */
const opened = signal<Record<string, boolean>>({});

function hasPhone(character: string): boolean {
  return !!table.value?.seats?.some((seat) => seat.connected && seat.characters.includes(character));
}

const onPhone = (prompt: PromptView) => prompt.who !== "dm" && hasPhone(prompt.name);

const keyOf = (prompt: Prompt) => `${prompt.fight ?? encounter.value}|${prompt.id}`;

/** Of the players' fight, while the console has another, only what no phone can answer. */
const theirs = computed(() => askedElsewhere.value.filter((prompt) => !onPhone(prompt)));
const prompts = computed<Prompt[]>(() => [...(view.value?.prompts ?? []), ...theirs.value]);

/** A question that is on a player's phone starts aside, so that the DM's Enter never rolls for them. */
export const openPrompts = computed(() =>
  prompts.value.filter((prompt) => opened.value[keyOf(prompt)] ?? !onPhone(prompt)),
);

export function setOpen(prompt: PromptView, open: boolean): void {
  opened.value = { ...opened.value, [keyOf(prompt)]: open };
}

function toggleKeypad() {
  keypad.value = !keypad.value;
  onDevice.write("keypad", keypad.value);
}

function Card({ prompt, open }: { prompt: Prompt; open: boolean }) {
  // An attack that is held for the DM is held for this.
  const modifying = useSignal(prompt.who === "dm");
  const who = prompt.who === "dm" ? "DM" : prompt.name;
  return (
    <li
      class={classes("prompt stack tight", open && "open")}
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
          onClick={() => setOpen(prompt, !open)}
        />
      </div>
      {modifying.value && prompt.modifiable && (
        <Modify prompt={prompt} onDone={() => (modifying.value = false)} />
      )}
      {/* Only hidden, so that what was typed is still there when it is opened again. */}
      <div class="stack tight" hidden={!open}>
        <Question prompt={prompt} keypad={keypad.value} onKeypad={toggleKeypad} />
      </div>
    </li>
  );
}

export function Prompts() {
  const rolls = openPrompts.value.filter((prompt) => prompt.dice.length);
  if (!prompts.value.length) return null;

  function rollAll() {
    for (const prompt of rolls) answer(prompt, { value: "roll" });
  }

  return (
    <section class="prompts stack tight" aria-label="Questions">
      {rolls.length > 1 && (
        <Button icon={Dices} onClick={rollAll}>
          Roll all {rolls.length}
        </Button>
      )}
      <ul class="stack tight">
        {prompts.value.map((prompt) => (
          <Card key={prompt.id} prompt={prompt} open={openPrompts.value.includes(prompt)} />
        ))}
      </ul>
    </section>
  );
}

/** For a dialog that covers the questions. */
export function PromptsBehind() {
  const count = prompts.value.filter((prompt) => !onPhone(prompt)).length;
  return count ? (
    <Button icon={Hourglass} tone="primary" onClick={closeDialog}>
      {counted(count, "question")} for you
    </Button>
  ) : null;
}
