/** Answers a question that has options: by picking one, picking several, or typing text. */
import { useSignal } from "@preact/signals";
import { Square, SquareCheck } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Option, PromptView } from "../../generated/protocol";
import { toggled } from "../base/words";
import { Button } from "../ui/Button";
import { Form, TextField } from "../ui/fields";
import { answer } from "./answers";

/** The option that declines. It cannot be combined with another. */
const NONE = "none";
/** The option that declines for the rest of the fight. */
const NEVER = "never";

function Words({ prompt, option }: { prompt: PromptView; option: Option }) {
  const box = useRef<HTMLDivElement>(null);
  const words = useSignal("");
  const say = (said: string) => answer(prompt, { value: `${option.value} ${said}`.trim() });
  useLayoutEffect(() => box.current?.querySelector("input")?.focus(), []);
  return (
    <div ref={box}>
      <Form onSubmit={() => say(words.value)}>
        <div class="joined ends">
          <TextField label={option.asks ?? ""} value={words} required={!option.value} />
          <Button submit tone="primary">
            Enter
          </Button>
        </div>
        {!!option.suggestions?.length && (
          <div class="row">
            {option.suggestions.map((suggestion) => (
              <Button key={suggestion} class="grow" onClick={() => say(suggestion)}>
                {suggestion}
              </Button>
            ))}
          </div>
        )}
      </Form>
    </div>
  );
}

export function Options({ prompt }: { prompt: PromptView }) {
  const picked = useSignal<string[]>([]);
  const asking = useSignal<string | null>(null);
  const worded = prompt.options.find(({ value }) => value === asking.value);

  function control({ value, asks }: Option, index: number) {
    if (asks) {
      const open = asking.value === value;
      return { expanded: open, onClick: () => (asking.value = open ? null : value) };
    }
    if (prompt.several && value !== NONE) {
      const pressed = picked.value.includes(value);
      const onClick = () => (picked.value = toggled(picked.value, value));
      return { pressed, icon: pressed ? SquareCheck : Square, onClick };
    }
    const tone = value === NEVER ? ("quiet" as const) : index || worded ? undefined : ("primary" as const);
    return { tone, onClick: () => answer(prompt, { value }) };
  }

  return (
    <>
      <div class="row options">
        {prompt.options.map((option, index) => (
          <Button key={option.value} class="grow option" {...control(option, index)}>
            {option.label}
          </Button>
        ))}
        {prompt.several && (
          <Button
            tone="primary"
            class="grow"
            disabled={!picked.value.length}
            onClick={() => answer(prompt, { value: picked.value.join(",") })}
          >
            Confirm
          </Button>
        )}
      </div>
      {worded && <Words key={worded.value} prompt={prompt} option={worded} />}
    </>
  );
}
