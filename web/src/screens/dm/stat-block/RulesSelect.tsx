import { rulesets } from "../../../shared/forms/rulesets";
import { Select } from "../../../shared/ui/fields";

export function RulesSelect(props: { value: string | undefined; onChange(name: string): void }) {
  const choices = rulesets.value.map(({ name, title }) => [name, title] as const);
  return <Select label="Rules" choices={choices} {...props} />;
}
