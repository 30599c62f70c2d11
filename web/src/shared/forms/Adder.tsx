import { useId } from "preact/hooks";
import { titled } from "../base/words";

interface Props {
  label: string;
  prompt: string;
  choices: readonly string[];
  /** A few words beside some of the suggestions. */
  about?: Record<string, string | undefined>;
  /** Whether any text is accepted, so that the choices are only suggestions. */
  open?: boolean;
  onAdd(word: string): void;
}

/** Adds a word on a pick, on Enter or on losing the focus, so that no typed word is lost. */
export function Adder({ label, prompt, choices, about, open, onAdd }: Props) {
  const suggestions = useId();

  function add(event: Event) {
    const control = event.currentTarget as HTMLInputElement;
    const word = control.value.trim();
    control.value = "";
    if (word) onAdd(word);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add(event);
  }

  if (!open) {
    return (
      <select class="adder" aria-label={label} onChange={add}>
        <option value="">{prompt}</option>
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {titled(choice.replace(/ N$/, "…"))}
          </option>
        ))}
      </select>
    );
  }
  return (
    <>
      <input
        class="adder"
        aria-label={label}
        placeholder={prompt}
        list={suggestions}
        autocomplete="off"
        onChange={add}
        onKeyDown={onKeyDown}
      />
      <datalist id={suggestions}>
        {choices.map((choice) => (
          <option key={choice} value={choice} label={about?.[choice]} />
        ))}
      </datalist>
    </>
  );
}
