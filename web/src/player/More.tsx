import { AlarmClock, Brain, Dices, Hand, Hourglass, Terminal, UserPlus } from "lucide";
import { useState } from "preact/hooks";
import { CommandBar } from "../fight/CommandBar";
import { CommandHelp } from "../fight/CommandHelp";
import { Log } from "../fight/Log";
import { Preferences } from "../fight/preferences";
import { Concentrate, Ready, RollDice, Wield } from "../fight/smallForms";
import type { Row } from "../generated/protocol";
import { send } from "../net/outbox";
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
            <Button
              icon={Hourglass}
              disabled={!acting}
              onClick={() => send({ type: "delay", actor: row.id })}
            >
              Delay
            </Button>
            <Button icon={AlarmClock} disabled={!acting} onClick={() => openDialog(<Ready actor={row} />)}>
              Ready
            </Button>
            <Button icon={Brain} onClick={() => openDialog(<Concentrate actor={row} />)}>
              Concentrate
            </Button>
            <Button icon={Hand} onClick={() => openDialog(<Wield actor={row} />)}>
              Wield
            </Button>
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
