import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { titled } from "../base/words";

export function Form({ onSubmit, children }: { onSubmit(): void; children: ComponentChildren }) {
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

interface TextProps {
  label: string;
  value: Signal<string>;
  placeholder?: string;
  /** `signed` numbers get the full keyboard, since a phone's number pad has no minus. */
  number?: boolean | "signed";
  required?: boolean;
  first?: boolean;
}

export function TextField({ label, value, placeholder, number, required, first }: TextProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={value.value}
        placeholder={placeholder}
        inputMode={number === true ? "numeric" : undefined}
        pattern={number ? `\\s*${number === "signed" ? "[+\\-]?" : ""}\\d{1,9}\\s*` : undefined}
        title={number ? "A whole number" : undefined}
        required={required}
        autocomplete="off"
        data-first={first || undefined}
        onInput={(event) => (value.value = event.currentTarget.value)}
      />
    </label>
  );
}

interface LiveProps {
  label: string;
  value: string;
  first?: boolean;
  onCommit(text: string): void;
}

/** A field that is saved on Enter or on losing the focus. A push never overwrites what is being typed. */
export function LiveField({ label, value, first, onCommit }: LiveProps) {
  const draft = useSignal<string | null>(null);

  const sent = useRef<string | null>(null);

  // The draft stays until the server has it, so that a refusal or a lost connection wipes nothing.
  useEffect(() => {
    if (draft.value === sent.current) draft.value = null;
    sent.current = null;
  }, [value]);

  function commit() {
    const text = draft.value;
    if (text === value && sent.current === null) draft.value = null;
    else if (text !== null && text !== sent.current) {
      sent.current = text;
      onCommit(text);
    }
  }

  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={draft.value ?? value}
        autocomplete="off"
        data-first={first || undefined}
        onBlur={commit}
        onInput={(event) => (draft.value = event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && commit()}
      />
    </label>
  );
}

export type Choices<T extends string> = readonly (readonly [value: T, label: string])[];

export function choicesOf(names: readonly string[], none?: string): Choices<string> {
  const choices = names.map((name) => [name, titled(name)] as const);
  return none ? [["", none], ...choices] : choices;
}

interface ChoiceProps<T extends string> {
  label: string;
  value: T | undefined;
  choices: Choices<T>;
  onChange(value: T): void;
}

export function Select<T extends string>({ label, value, choices, onChange }: ChoiceProps<T>) {
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Segmented<T extends string>({ label, value, choices, onChange }: ChoiceProps<T>) {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segmented">
        {choices.map(([choice, text]) => (
          <button key={choice} type="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
            {text}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

export function Switch({ label, on, onChange }: { label: string; on: boolean; onChange(on: boolean): void }) {
  return (
    <label class="switch">
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{label}</span>
    </label>
  );
}

/** The props that tie a choice or a switch to a signal. */
export function bound<T>(signal: Signal<T>) {
  return { value: signal.value, on: !!signal.value, onChange: (value: T) => (signal.value = value) };
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="stack tight">
      <h3 class="caption">{title}</h3>
      {children}
    </section>
  );
}
