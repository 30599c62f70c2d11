import { ChevronDown, ChevronUp, SlidersHorizontal } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { Modify } from "../fight/Modify";
import { Question } from "../fight/Question";
import type { PromptView } from "../generated/protocol";
import { Button } from "../ui/Button";

const SETTLE_MS = 300;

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
    const timer = setTimeout(() => setSettled(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [asking]);

  if (!prompt) return null;
  const open = aside !== prompt.id;
  const following = prompts[(prompts.indexOf(prompt) + 1) % prompts.length];
  return (
    <section class="asked stack tight" aria-label="Question" key={prompt.id}>
      <div class="prompt-head">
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
