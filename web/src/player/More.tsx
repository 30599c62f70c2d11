import { Dices, Terminal, UserPlus } from "lucide";
import { useState } from "preact/hooks";
import { CommandBar } from "../fight/CommandBar";
import { CommandHelp } from "../fight/CommandHelp";
import { Log } from "../fight/Log";
import { Preferences } from "../fight/preferences";
import { RollDice } from "../fight/smallForms";
import { TurnButtons } from "../fight/TurnButtons";
import type { Row } from "../generated/protocol";
import { view } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, openDialog } from "../ui/Dialog";
import { Section } from "../ui/fields";
import { AnotherCharacter } from "./AnotherCharacter";

function Commands() {
  const [help, setHelp] = useState(false);
  return (
    <Dialog title="Type a command">
      <CommandBar onHelp={() => setHelp(!help)} />
      {help ? <CommandHelp /> : <Log log={view.value?.log ?? []} />}
    </Dialog>
  );
}

export function More({ row, acting }: { row?: Row; acting: boolean }) {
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
      <Section title="This phone">
        <div class="stack">
          <Preferences />
          <Button icon={UserPlus} onClick={() => openDialog(<AnotherCharacter />)}>
            Play another character too
          </Button>
        </div>
      </Section>
    </>
  );
}
