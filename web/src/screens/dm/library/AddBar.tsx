import { Minus, Plus } from "lucide";
import type { ComponentChildren } from "preact";
import { wholeNumber } from "../../../shared/base/words";
import { view } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { openDialog } from "../../../shared/ui/Dialog";
import { bound, Form, Segmented, Select, Switch } from "../../../shared/ui/fields";
import { Icon } from "../../../shared/ui/Icon";
import { Fights } from "../fights/Fights";
import { chooseHitDice, hidden, hitDice, joining } from "./adding";

const HIT_DICE = [
  ["average", "Average"],
  ["rolled", "Rolled"],
] as const;

const JOININGS = [
  ["now", "Now"],
  ["later", "Later"],
  ["allies", "As allies"],
] as const;

export const countOf = (text: string) => Math.max(1, wholeNumber(text) ?? 1);

function Count({ text, onChange }: { text: string; onChange(text: string): void }) {
  const step = (by: number, label: string, icon: typeof Plus) => (
    <button
      type="button"
      aria-label={label}
      tabIndex={-1}
      data-repeatable
      onClick={() => onChange(`${Math.max(1, countOf(text) + by)}`)}
    >
      <Icon of={icon} />
    </button>
  );
  return (
    <div class="field">
      <span aria-hidden="true">How many</span>
      <div class="segmented count">
        {step(-1, "One fewer", Minus)}
        <input
          aria-label="How many"
          inputMode="numeric"
          pattern="\s*[1-9]\d{0,2}\s*"
          title="A whole number, 1 or more"
          placeholder="1"
          autocomplete="off"
          value={text}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
        {step(1, "One more", Plus)}
      </div>
    </div>
  );
}

interface Props {
  count: string;
  onCount(text: string): void;
  onAdd(): void;
  /** The button that submits. */
  children: ComponentChildren;
}

export function AddBar({ count, onCount, onAdd, children }: Props) {
  if (view.value?.turn.phase === "ended") {
    return (
      <div class="row">
        <p class="hint">This fight is over. Open another to add to it.</p>
        <Button onClick={() => openDialog(<Fights />)}>Choose the next fight</Button>
      </div>
    );
  }
  return (
    <Form onSubmit={onAdd}>
      <div class="add-bar">
        <Count text={count} onChange={onCount} />
        <Segmented label="Hit points" choices={HIT_DICE} value={hitDice()} onChange={chooseHitDice} />
        <Select label="Joins" choices={JOININGS} {...bound(joining)} />
        <Switch label="Hidden" {...bound(hidden)} />
        {children}
      </div>
    </Form>
  );
}
