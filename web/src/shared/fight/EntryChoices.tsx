/** The choices for one use of a spell or a feature: its slot, its option and its amount. */
import { Minus, Plus } from "lucide";
import type { CombatantView, Completion, Gauge } from "../../generated/protocol";
import { capital, wholeNumber } from "../base/words";
import { ask, atEncounter } from "../net/http";
import { useLoaded } from "../net/useLoaded";
import { Button } from "../ui/Button";
import { Segmented, Select } from "../ui/fields";
import { covers, type EntryChoices, payersOf, RITUAL, type Use } from "./entries";
import { GaugeAmount } from "./vitals";

const MOST_NAMED = 4;
const MOST_SEGMENTS = 8;

interface Props {
  row: CombatantView;
  use: Use;
  onChange(change: Partial<EntryChoices>): void;
}

export function slotName({ name, slot, label }: Gauge): string {
  if (!slot) return capital(label);
  return name.startsWith("slot") ? `Level ${slot}` : `Pact ${slot}`;
}

function Payments({ row, use, onChange }: Props) {
  const payers = payersOf(row, use.entry);
  // Where an amount is chosen, its own field says how much is left.
  if (payers.length <= (use.amount === null ? 0 : 1)) return null;
  return (
    <fieldset class="field">
      <legend>{payers.some(({ slot }) => slot) ? "Slot level" : "Spends"}</legend>
      <div class="segmented payments">
        {payers.map((gauge) => (
          <button
            key={gauge.name}
            type="button"
            class={covers(gauge, use.entry) ? undefined : "spent"}
            aria-pressed={gauge === use.payer}
            onClick={() => onChange({ payment: gauge.name })}
          >
            {payers.length > MOST_NAMED ? slotName(gauge).replace("Level ", "") : slotName(gauge)}{" "}
            <GaugeAmount gauge={gauge} />
          </button>
        ))}
        {use.entry.ritual && (
          <button type="button" aria-pressed={use.ritual} onClick={() => onChange({ payment: RITUAL })}>
            Ritual <small>no slot</small>
          </button>
        )}
      </div>
    </fieldset>
  );
}

function Amount({ use: { amount, entry, payer }, onChange }: Props) {
  if (amount === null) return null;
  const least = entry.cost ?? 1;
  const most = Math.max(least, payer?.value ?? least);
  const set = (to: number) => onChange({ amount: Math.max(least, Math.min(most, to)) });
  return (
    <fieldset class="field">
      <legend>{payer ? `${capital(payer.label)} to spend` : "How much to spend"}</legend>
      <div class="spending">
        <Button icon={Minus} label="Spend less" repeatable onClick={() => set(amount - 1)} />
        <input
          aria-label="Amount"
          inputMode="numeric"
          value={amount || ""}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => onChange({ amount: Math.max(0, wholeNumber(event.currentTarget.value) ?? 0) })}
        />
        <Button icon={Plus} label="Spend more" repeatable onClick={() => set(amount + 1)} />
        <Button onClick={() => set(most)}>All {most}</Button>
      </div>
    </fieldset>
  );
}

/** The server knows which library creatures fit, and offers them as it does for a typed command. */
function OtherCreature({ row, use, onChange }: Props) {
  const { command, name } = use.entry;
  const quoted = (word: string) => `"${word.replace(/"/g, '""')}"`;
  const option = use.usage.option ? ` --option ${quoted(use.usage.option)}` : "";
  const typed = use.creature.replace(/[^\w]/g, "_");
  const text = `${command} ${quoted(name)} --as ${row.id}${option} --creature ${typed}`;
  const { data } = useLoaded(text, () => ask<Completion>("POST", atEncounter("completions"), { text }));
  return (
    <label class="field">
      <span>Or another creature</span>
      <input
        list="other-creatures"
        autocomplete="off"
        value={use.creature}
        onInput={(event) => onChange({ creature: event.currentTarget.value })}
      />
      <datalist id="other-creatures">
        {data?.suggestions.map(({ label, hint }) => (
          <option key={label} value={label} label={hint} />
        ))}
      </datalist>
    </label>
  );
}

export function EntryChoiceFields(props: Props) {
  const { use, onChange } = props;
  const options = (use.entry.usages ?? []).map(({ option = "" }) => [option, capital(option)] as const);
  const Chooser = options.length > MOST_SEGMENTS ? Select : Segmented;
  return (
    <>
      <Payments {...props} />
      {options.length > 1 && (
        <Chooser
          label="Option"
          value={use.usage.option}
          choices={options}
          onChange={(option) => onChange({ option })}
        />
      )}
      {use.usage.names_creature && <OtherCreature {...props} />}
      <Amount {...props} />
    </>
  );
}
