import { ChevronDown, ChevronUp, SlidersHorizontal } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { Modify } from "../fight/Modify";
import { Question } from "../fight/Question";
import { Verdict } from "../fight/Stage";
import { latestScene } from "../fight/scene";
import type { PromptView } from "../generated/protocol";
import { view } from "../net/store";
import { Button } from "../ui/Button";
import { buzz } from "./buzz";

const SETTLE_MS = 300;

/** The question covers the stage, which would have said that the attack hit. */
function outcomeBefore(prompt: PromptView) {
  const scene = prompt.kind === "damage" ? latestScene(view.value?.log ?? []) : [];
  return scene[0]?.actor === prompt.name ? scene.find((line) => line.kind === "verdict")?.outcome : undefined;
}

/** One question at a time, docked under the thumb. It covers nothing that is open and takes no focus. */
export function Asked({ prompts }: { prompts: readonly PromptView[] }) {
  const [aside, setAside] = useState("");
  const [chosen, setChosen] = useState("");
  const [modifying, setModifying] = useState("");
  const prompt = prompts.find(({ id }) => id === chosen) ?? prompts[0];
  // A question may appear under a thumb that is already on its way to something else.
  const asking = prompt !== undefined;
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    if (!asking) return setSettled(false);
    buzz();
    const timer = setTimeout(() => setSettled(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [asking]);

  // One that is half answered stays, whatever is asked meanwhile.
  useEffect(() => setChosen(prompt?.id ?? ""), [prompt?.id]);

  if (!prompt) return null;
  const outcome = outcomeBefore(prompt);
  const open = aside !== prompt.id;
  const following = prompts[(prompts.indexOf(prompt) + 1) % prompts.length];
  return (
    <section class="asked stack tight" aria-label="Question" key={prompt.id}>
      <div class="prompt-head">
        {outcome && <Verdict outcome={outcome} />}
        <h2 class="grow">{prompt.title}</h2>
        {following && following !== prompt && (
          <Button tone="quiet" onClick={() => setChosen(following.id)}>
            {prompts.length - 1} more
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
