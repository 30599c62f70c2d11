import { signal } from "@preact/signals";
import { ChevronDown, ChevronUp, SlidersHorizontal } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import type { PromptView } from "../../generated/protocol";
import { classes } from "../../shared/base/words";
import { isAnswered } from "../../shared/fight/answers";
import { Modify } from "../../shared/fight/Modify";
import { inSlots, type PromptSlot } from "../../shared/fight/promptSlots";
import { Question } from "../../shared/fight/Question";
import { stageLines } from "../../shared/fight/stageLines";
import { Verdict } from "../../shared/fight/stageParts";
import { view } from "../../shared/net/store";
import { Button } from "../../shared/ui/Button";
import { useSettled } from "../../shared/ui/settled";
import { buzz } from "./buzz";

/** The attack's outcome is repeated in the question, because the question covers the stage. */
function outcomeBefore(prompt: PromptView) {
  const scene = prompt.kind === "damage" ? stageLines(view.value?.log ?? []) : [];
  return scene[0]?.actor === prompt.name
    ? scene.filter((line) => line.kind === "verdict").pop()?.outcome
    : undefined;
}

/** What a reaction answers, where the question does not say. */
function causeOf({ kind, reasons }: PromptView): string | undefined {
  return kind === "reaction" && !reasons.length ? stageLines(view.value?.log ?? [])[0]?.text : undefined;
}

/** Whether the player has put the questions aside. A new question brings them back. */
export const aside = signal(false);

/** One question at a time, docked at the bottom. It takes no focus. */
export function PromptDock({ prompts }: { prompts: readonly PromptView[] }) {
  const [chosen, setChosen] = useState(0);
  const [modifying, setModifying] = useState("");
  const placed = useRef<PromptSlot[]>([]);
  placed.current = inSlots(placed.current, prompts);
  // While an answer is queued, the questions behind it can still be answered.
  const due = placed.current.filter(({ prompt }) => !isAnswered(prompt));
  const slot = due.find(({ key }) => key === chosen) ?? due[0] ?? placed.current[0];
  const asking = slot !== undefined;
  const settled = useSettled(asking);
  const newest = prompts[prompts.length - 1]?.id;
  useEffect(() => {
    aside.value = false;
  }, [newest, slot?.prompt.id]);
  useEffect(() => void (asking && buzz()), [asking]);

  // A half-answered question stays in view, whatever is asked meanwhile.
  useEffect(() => setChosen(slot?.key ?? 0), [slot?.key]);

  if (!slot) return null;
  const { prompt } = slot;
  const outcome = outcomeBefore(prompt);
  const cause = causeOf(prompt);
  const open = !aside.value;
  const keyed = prompt.dice.length > 0 || !prompt.options.length;
  const following = due[(due.indexOf(slot) + 1) % due.length];
  return (
    <section
      class={classes("asked stack tight", open && "open", keyed && "keyed")}
      aria-label="Question"
      key={prompt.id}
    >
      <div class="prompt-head">
        {outcome && <Verdict outcome={outcome} />}
        <h2 class="grow">{prompt.title}</h2>
        {following && following !== slot && (
          <Button tone="quiet" onClick={() => setChosen(following.key)}>
            {due.length - 1} more
          </Button>
        )}
        {open && prompt.modifiable && (
          <Button
            icon={SlidersHorizontal}
            label="Modify the roll"
            tone="quiet"
            expanded={modifying === prompt.id}
            onClick={() => setModifying(modifying === prompt.id ? "" : prompt.id)}
          />
        )}
        <Button
          icon={open ? ChevronDown : ChevronUp}
          label={open ? "Put aside" : "Answer"}
          tone="quiet"
          onClick={() => (aside.value = open)}
        />
      </div>
      <div class={settled ? "stack tight" : "stack tight settling"} hidden={!open}>
        {prompts.some(({ who }) => who !== prompt.who) && <p class="hint">For {prompt.name}</p>}
        {cause && <p class="hint">{cause}</p>}
        {modifying === prompt.id && <Modify prompt={prompt} onDone={() => setModifying("")} />}
        <Question prompt={prompt} keypad />
      </div>
    </section>
  );
}
