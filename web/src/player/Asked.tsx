import { ChevronDown, ChevronUp } from "lucide";
import { useState } from "preact/hooks";
import { Question } from "../fight/Question";
import type { PromptView } from "../generated/protocol";
import { Button } from "../ui/Button";

/** One question at a time, docked under the thumb. It covers nothing that is open and takes no focus. */
export function Asked({ prompts }: { prompts: readonly PromptView[] }) {
  const [aside, setAside] = useState("");
  const [chosen, setChosen] = useState("");
  const prompt = prompts.find(({ id }) => id === chosen) ?? prompts[0];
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
        <Button
          icon={open ? ChevronDown : ChevronUp}
          label={open ? "Put aside" : "Answer"}
          tone="quiet"
          onClick={() => setAside(open ? prompt.id : "")}
        />
      </div>
      <div class="stack tight" hidden={!open}>
        {prompts.some(({ who }) => who !== prompt.who) && <p class="hint">For {prompt.name}</p>}
        <Question prompt={prompt} keypad />
      </div>
    </section>
  );
}
