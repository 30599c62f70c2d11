import type { FieldView } from "../../../generated/protocol";
import { Preferences } from "../../../shared/fight/preferences";
import { send } from "../../../shared/net/outbox";
import { view } from "../../../shared/net/store";
import { Dialog } from "../../../shared/ui/Dialog";
import { choicesOf, LiveField, Section, Segmented, Switch } from "../../../shared/ui/fields";
import { BackdropPicker } from "./BackdropPicker";

const SECRECY = ["enemy_health", "enemy_armor_class", "secret_rolls"];

function Setting({ field, value }: { field: FieldView; value: unknown }) {
  const { label } = field;
  const change = (next: string | boolean) => send({ type: "setting", name: field.name, value: next });
  if (field.control === "switch") return <Switch label={label} on={value === true} onChange={change} />;
  if (field.choices.length) {
    return (
      <Segmented label={label} value={`${value}`} choices={choicesOf(field.choices)} onChange={change} />
    );
  }
  return <LiveField label={label} value={`${value ?? ""}`} onCommit={change} />;
}

function Group({ title, about, fields }: { title: string; about?: string; fields: FieldView[] }) {
  if (!fields.length) return null;
  return (
    <Section title={title}>
      {about && <p class="hint">{about}</p>}
      <div class="settings">
        {fields.map((field) => (
          <Setting key={field.name} field={field} value={view.value?.settings[field.name]} />
        ))}
      </div>
    </Section>
  );
}

export function Settings() {
  const { title = "", settings = [] } = view.value?.rules ?? {};
  const secrecy = settings.filter(({ name }) => SECRECY.includes(name));
  const rules = settings.filter((field) => !secrecy.includes(field));
  return (
    <Dialog title="Settings" size="wide">
      <Group title="What the players see" fields={secrecy} />
      <Group title={`This fight: ${title}`} fields={rules.filter(({ house }) => !house)} />
      <Group
        title="House rules"
        about="The rule system leaves these open, so your table decides."
        fields={rules.filter(({ house }) => house)}
      />
      {view.value && <BackdropPicker />}
      <Section title="This console">
        <div class="settings">
          <Preferences />
        </div>
      </Section>
    </Dialog>
  );
}
