import { Dices, Terminal } from "lucide";
import { useState } from "preact/hooks";
import type { CombatantView } from "../../generated/protocol";
import { CommandBar } from "../../shared/fight/CommandBar";
import { CommandHelp } from "../../shared/fight/CommandHelp";
import { Log } from "../../shared/fight/Log";
import { Preferences } from "../../shared/fight/preferences";
import { RollDice } from "../../shared/fight/smallForms";
import { TurnButtons } from "../../shared/fight/TurnButtons";
import { view } from "../../shared/net/store";
import { Button } from "../../shared/ui/Button";
import { Dialog, openDialog } from "../../shared/ui/Dialog";
import { Section } from "../../shared/ui/fields";
import { SeatButtons } from "./Seat";
import { SpellbookSection } from "./Spellbook";

function Commands() {
  const [help, setHelp] = useState(false);
  return (
    <Dialog title="Type a command">
      <CommandBar onHelp={() => setHelp(!help)} />
      {help ? <CommandHelp /> : <Log log={view.value?.log ?? []} />}
    </Dialog>
  );
}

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
