import { Preferences } from "../fight/preferences";
import type { FieldView } from "../generated/protocol";
import { send } from "../net/outbox";
import { view } from "../net/store";
import { Dialog } from "../ui/Dialog";
import { choicesOf, LiveField, Section, Segmented, Switch } from "../ui/fields";

function Setting({ field, value }: { field: FieldView; value: unknown }) {
  const label = field.house ? `${field.label} (house rule)` : field.label;
  const change = (next: string | boolean) => send({ type: "setting", name: field.name, value: next });
  if (field.control === "switch") return <Switch label={label} on={value === true} onChange={change} />;
  if (field.choices.length) {
    return (
      <Segmented label={label} value={`${value}`} choices={choicesOf(field.choices)} onChange={change} />
    );
  }
  return <LiveField label={label} value={`${value ?? ""}`} onCommit={change} />;
}

export function Settings() {
  const fight = view.value;
  return (
    <Dialog title="Settings" size="wide">
      {fight && (
        <Section title={`This fight: ${fight.rules.title}`}>
          <div class="settings">
            {fight.rules.settings.map((field) => (
              <Setting key={field.name} field={field} value={fight.settings[field.name]} />
            ))}
          </div>
        </Section>
      )}
      <Section title="This console">
        <div class="settings">
          <Preferences />
        </div>
      </Section>
    </Dialog>
  );
}
