import { Dices, Terminal } from "lucide";
import type { CombatantView } from "../../generated/protocol";
import { Preferences } from "../../shared/fight/preferences";
import { RollDice } from "../../shared/fight/smallForms";
import { TurnButtons } from "../../shared/fight/TurnButtons";
import { Button } from "../../shared/ui/Button";
import { openDialog } from "../../shared/ui/Dialog";
import { Section } from "../../shared/ui/fields";
import { lazy, withForms } from "../../shared/ui/lazy";
import { SeatButtons } from "./Seat";

export const SpellbookSection = lazy(async () => (await withForms(import("./later"))).SpellbookSection);

const Commands = lazy(async () => (await withForms(import("./later"))).Commands);

export function More({ row, acting }: { row?: CombatantView; acting: boolean }) {
  return (
    <>
      {row && (
        <Section title={row.name}>
          <div class="pair close">
            <TurnButtons actor={row} acting={acting} />
            <Button icon={Dices} onClick={() => openDialog(<RollDice actor={row} />)}>
              Roll dice
            </Button>
            <Button icon={Terminal} onClick={() => openDialog(<Commands />)}>
              Command
            </Button>
          </div>
        </Section>
      )}
      <SpellbookSection />
      <Section title="This phone">
        <div class="stack">
          <Preferences />
        </div>
      </Section>
      <Section title="Your seat">
        <div class="stack tight">
          <SeatButtons />
        </div>
      </Section>
    </>
  );
}
