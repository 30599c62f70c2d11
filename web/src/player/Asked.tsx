import { ChevronDown, ChevronUp, SlidersHorizontal } from "lucide";
import { useEffect, useRef, useState } from "preact/hooks";
import { isAnswered } from "../fight/answers";
import { Modify } from "../fight/Modify";
import { inPlaces, type Place } from "../fight/promptPlaces";
import { Question } from "../fight/Question";
import { Verdict } from "../fight/Stage";
import { latestScene } from "../fight/scene";
import type { PromptView } from "../generated/protocol";
import { view } from "../net/store";
import { Button } from "../ui/Button";
import { useSettled } from "../ui/settled";
import { buzz } from "./buzz";

/** The question covers the stage, which would have said that the attack hit. */
function outcomeBefore(prompt: PromptView) {
  const scene = prompt.kind === "damage" ? latestScene(view.value?.log ?? []) : [];
  return scene[0]?.actor === prompt.name ? scene.find((line) => line.kind === "verdict")?.outcome : undefined;
}

/** One question at a time, docked under the thumb. It covers nothing that is open and takes no focus. */
export function Asked({ prompts }: { prompts: readonly PromptView[] }) {
  const [aside, setAside] = useState("");
  const [chosen, setChosen] = useState(0);
  const [modifying, setModifying] = useState("");
  const placed = useRef<Place[]>([]);
  placed.current = inPlaces(placed.current, prompts);
  // While an answer is queued, the questions behind it can still be answered.
  const due = placed.current.filter(({ prompt }) => !isAnswered(prompt));
  const place = due.find(({ key }) => key === chosen) ?? due[0] ?? placed.current[0];
  const asking = place !== undefined;
  const settled = useSettled(asking);
  useEffect(() => void (asking && buzz()), [asking]);

  // One that is half answered stays, whatever is asked meanwhile.
  useEffect(() => setChosen(place?.key ?? 0), [place?.key]);

  if (!place) return null;
  const { prompt } = place;
  const outcome = outcomeBefore(prompt);
  const open = aside !== prompt.id;
  const following = due[(due.indexOf(place) + 1) % due.length];
  return (
    <section class="asked stack tight" aria-label="Question" key={prompt.id}>
      <div class="prompt-head">
        {outcome && <Verdict outcome={outcome} />}
        <h2 class="grow">{prompt.title}</h2>
        {following && following !== place && (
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
          onClick={() => setAside(open ? prompt.id : "")}
        />
      </div>
      <div class={settled ? "stack tight" : "stack tight settling"} hidden={!open}>
        {prompts.some(({ who }) => who !== prompt.who) && <p class="hint">For {prompt.name}</p>}
        {modifying === prompt.id && <Modify prompt={prompt} onDone={() => setModifying("")} />}
        <Question prompt={prompt} keypad />
      </div>
    </section>
  );
}
