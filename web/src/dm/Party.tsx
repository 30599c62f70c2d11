import { rulesTitle } from "../forms/rulesets";
import type { MemberView } from "../generated/protocol";
import { atTable, attempt } from "../net/http";
import { table } from "../net/store";
import { Section } from "../ui/fields";
import { titled } from "../ui/words";
import { Confirm } from "./Confirm";

function state({ wounds, supplies, conditions }: MemberView): string {
  return [
    wounds ? `${wounds} damage taken` : "Unhurt",
    ...conditions.map(titled),
    ...Object.entries(supplies).map(([name, left]) => `${titled(name)} ${left}`),
  ].join(" · ");
}

export function Party() {
  const party = table.value?.party ?? [];
  const mixed = new Set(party.map((member) => member.ruleset)).size > 1;
  if (!party.length) {
    return (
      <Section title="The party">
        <p class="hint">
          When a fight of your own ends, its characters are kept here, with their wounds and supplies.
        </p>
      </Section>
    );
  }
  return (
    <Section title="The party">
      <ul class="stack tight" aria-label="The party">
        {party.map((member) => (
          <li key={member.key} class="item wraps">
            <div class="about-item">
              <strong>{member.name}</strong>
              <small>
                {mixed && `${rulesTitle(member.ruleset)} · `}
                {state(member)}
              </small>
            </div>
            <Confirm
              verb="Retire"
              what={member.name}
              warning={`${member.name} leaves the party, and these numbers are no longer carried over.`}
              onConfirm={() => attempt("DELETE", atTable(`party/${encodeURIComponent(member.key)}`))}
            />
          </li>
        ))}
      </ul>
      <p class="hint">As the last fight left them. These numbers are carried in when the next one starts.</p>
    </Section>
  );
}
