import { ShieldHalf } from "lucide";
import { listed } from "../../../shared/base/words";
import { table } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { openDialog } from "../../../shared/ui/Dialog";
import { Section } from "../../../shared/ui/fields";
import { Party } from "./Party";

const MOST_NAMES = 8;

export const openParty = () => openDialog(<Party />);

/** The party's names and the button that opens it, in the list of fights. */
export function PartySummary() {
  const names = (table.value?.party ?? []).map(({ name }) => name);
  return (
    <Section title="The party">
      <div class="item wraps">
        <p class="about-item">
          {listed(names, MOST_NAMES) || "Characters keep their wounds, supplies and levels between fights."}
        </p>
        <Button icon={ShieldHalf} shortcut="M" onClick={openParty}>
          {names.length ? "Open the party" : "Make a party"}
        </Button>
      </div>
    </Section>
  );
}
