import { formsOf } from "../../../shared/forms/rulesets";
import { atTable, attempt } from "../../../shared/net/http";
import { table } from "../../../shared/net/store";
import { Segmented } from "../../../shared/ui/fields";

/** The table's edition, for a rule system that has several. Until one is chosen, the label asks. */
export function Edition({ ruleset }: { ruleset: string | undefined }) {
  const setting = formsOf(ruleset)?.settings.find(({ name }) => name === "edition");
  const chosen = table.value?.edition ?? "";
  if (!setting) return null;
  return (
    <Segmented
      label={chosen ? "This table's edition, for new fights" : "Which edition does this table play?"}
      value={chosen}
      choices={setting.choices.map((edition) => [edition, `${edition} rules`] as const)}
      onChange={(edition) => attempt("PUT", atTable("edition"), { edition })}
    />
  );
}
