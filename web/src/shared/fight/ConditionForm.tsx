import { useSignal } from "@preact/signals";
import type { AddCondition } from "../../generated/protocol";
import { titled, toggled, wholeNumber } from "../base/words";
import { send } from "../net/outbox";
import { isDm, present, rowsOf, view } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, thenClose } from "../ui/Dialog";
import { bound, choicesOf, Form, Segmented, Select, Switch, TextField } from "../ui/fields";
import { AdvantageControls, NO_ADVANTAGE } from "./AdvantageControls";
import { CausedBy, concentrationLabel } from "./CausedBy";
import { namesOf } from "./turn";

const ENDINGS = [
  ["", "Until cleared"],
  ["start", "Start of next turn"],
  ["end", "End of next turn"],
  ["rounds", "Rounds"],
  ["save", "On a save"],
] as const;

type Scope = NonNullable<AddCondition["to"]>[number];

const SCOPES: Record<Scope, string> = {
  attack: "Attack rolls",
  "weapon-attack": "Weapon attacks",
  damage: "Damage",
  save: "Saves",
  check: "Checks",
  dc: "Save DCs",
  "armor-class": "Armour",
  initiative: "Initiative",
};

/** The optional fields come first, because a tap on a condition submits the form. */
export function ConditionForm({ targets }: { targets: string[] }) {
  const rules = view.value?.rules;
  const search = useSignal("");
  const ending = useSignal<(typeof ENDINGS)[number][0]>("");
  const anchor = useSignal(rowsOf(view.value?.turn.acting ?? [])[0]?.id ?? targets[0] ?? "");
  const rounds = useSignal("1");
  const ability = useSignal(rules?.abilities[0] ?? "");
  const dc = useSignal("");
  const magical = useSignal(false);
  const cause = useSignal("");
  const level = useSignal("");
  const bonus = useSignal("");
  const edge = useSignal(NO_ADVANTAGE);
  const scopes = useSignal<Scope[]>(["attack"]);
  const once = useSignal(false);
  const secret = useSignal(false);
  const concentration = useSignal(false);
  const typed = search.value.trim();
  const matches = (rules?.conditions ?? []).filter(({ label }) => label.startsWith(typed.toLowerCase()));

  function apply(name: string) {
    const form = document.querySelector<HTMLFormElement>(".dialog form");
    if (!name || !form?.reportValidity()) return;
    const command: AddCondition = {
      type: "condition",
      actor: isDm.value ? cause.value || null : targets[0],
      targets,
      name,
      until: ending.value === "start" || ending.value === "end" ? `${ending.value}:${anchor.value}` : "",
      rounds: ending.value === "rounds" ? wholeNumber(rounds.value) : null,
      save: ending.value === "save" ? `${ability.value}:${dc.value.trim()}` : "",
      magical: ending.value === "save" && magical.value,
      level: wholeNumber(level.value),
      bonus: bonus.value.trim(),
      ...edge.value,
      to: scopes.value,
      once: once.value,
      secret: secret.value,
      concentration: concentration.value,
    };
    send(command, thenClose());
  }

  return (
    <Dialog title={`Condition on ${namesOf(rowsOf(targets))}`} size="wide">
      <Form onSubmit={() => apply(typed && (matches[0]?.label ?? typed))}>
        <Segmented label="Ends" choices={ENDINGS} {...bound(ending)} />
        {(ending.value === "start" || ending.value === "end") && (
          <Select
            label="Whose turn"
            choices={present.value.map(({ id, name }) => [id, name] as const)}
            {...bound(anchor)}
          />
        )}
        {ending.value === "rounds" && <TextField label="How many rounds" value={rounds} number required />}
        {ending.value === "save" && (
          <div class="pair">
            <Select label="Ability" choices={choicesOf(rules?.abilities ?? [])} {...bound(ability)} />
            <TextField label="DC" value={dc} number required />
            <Switch label="Magical" {...bound(magical)} />
          </div>
        )}
        <details>
          <summary>Level, bonus, advantage and more</summary>
          <div class="stack">
            <div class="pair close">
              <TextField label="Level" value={level} number="signed" />
              <TextField label="Bonus" placeholder="1d4" value={bonus} />
            </div>
            <AdvantageControls {...bound(edge)} />
            <fieldset class="field">
              <legend>The bonus and the dice apply to</legend>
              <div class="tiles">
                {(Object.keys(SCOPES) as Scope[]).map((scope) => (
                  <Switch
                    key={scope}
                    label={SCOPES[scope]}
                    on={scopes.value.includes(scope)}
                    onChange={() => (scopes.value = toggled(scopes.value, scope))}
                  />
                ))}
              </div>
            </fieldset>
            <Switch label="Used up by one roll" {...bound(once)} />
            {isDm.value && <CausedBy cause={cause} unnamed="Not named" />}
            <Switch
              label={isDm.value ? concentrationLabel(cause.value) : "Ends with my concentration"}
              {...bound(concentration)}
            />
            {isDm.value && <Switch label="Secret from the players" {...bound(secret)} />}
          </div>
        </details>
        <TextField label="Find a condition, or name your own" value={search} first={isDm.value} />
        <div class="tiles">
          {matches.map(({ label, amount }, index) => (
            <button
              key={label}
              type="button"
              class={typed && !index ? "button primary" : "button"}
              title={amount}
              onClick={() => apply(label)}
            >
              {titled(label)}
            </button>
          ))}
          {typed && !matches.some(({ label }) => label === typed.toLowerCase()) && (
            <Button tone={matches.length ? undefined : "primary"} onClick={() => apply(typed)}>
              Add “{typed}”
            </Button>
          )}
        </div>
        {/* Enter submits a form of several fields only if it has a submit button. */}
        <input type="submit" hidden />
      </Form>
    </Dialog>
  );
}
