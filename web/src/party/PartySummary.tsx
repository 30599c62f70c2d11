import { ShieldHalf } from "lucide";
import { table } from "../net/store";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { Section } from "../ui/fields";
import { listed } from "../ui/words";
import { Party } from "./Party";

const MOST_NAMES = 8;

export const openParty = () => openDialog(<Party />);

/** The way to the party from the list of fights. */
export function PartySummary() {
  const names = (table.value?.party ?? []).map(({ name }) => name);
  return (
    <Section title="The party">
      <div class="item wraps">
        <p class="about-item">
          {listed(names, MOST_NAMES) || "Characters keep their wounds, supplies and levels between fights."}
        </p>
        <Button icon={ShieldHalf} shortcut="Y" onClick={openParty}>
          {names.length ? "Open the party" : "Make a party"}
        </Button>
      </div>
    </Section>
  );
}
