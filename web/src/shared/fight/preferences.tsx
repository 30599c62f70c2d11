import type { TableFrame } from "../../generated/protocol";
import { atTable, attempt } from "../net/http";
import { table } from "../net/store";
import { bound, type Choices, Segmented } from "../ui/fields";
import { type Theme, theme } from "../ui/theme";

const THEMES: Choices<Theme> = [
  ["auto", "Automatic"],
  ["dark", "Dark"],
  ["light", "Light"],
];

const DICE: Choices<TableFrame["dice"]> = [
  ["default", "DM's choice"],
  ["auto", "Roll for me"],
  ["manual", "Real dice"],
];

/** The settings of this seat and this device, as opposed to the fight's. */
export function Preferences() {
  return (
    <>
      <Segmented
        label="My dice"
        value={table.value?.dice}
        choices={DICE}
        onChange={(dice) => attempt("PUT", atTable("dice"), { dice })}
      />
      <Segmented label="Theme" choices={THEMES} {...bound(theme)} />
    </>
  );
}
