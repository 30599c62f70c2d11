/** What any combatant can do besides attacking, in every rule system. */
import { AlarmClock, Brain, Hand, Hourglass } from "lucide";
import type { CombatantView } from "../../generated/protocol";
import { send } from "../net/outbox";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { Concentrate, Ready, Wield } from "./smallForms";

export function ConcentrateButton({ actor }: { actor: CombatantView }) {
  return (
    <Button icon={Brain} onClick={() => openDialog(<Concentrate actor={actor} />)}>
      Concentrate
    </Button>
  );
}

export function TurnButtons({ actor, acting }: { actor: CombatantView; acting: boolean }) {
  return (
    <>
      <Button icon={Hourglass} disabled={!acting} onClick={() => send({ type: "delay", actor: actor.id })}>
        Delay
      </Button>
      <Button icon={AlarmClock} disabled={!acting} onClick={() => openDialog(<Ready actor={actor} />)}>
        Ready
      </Button>
      <ConcentrateButton actor={actor} />
      <Button icon={Hand} onClick={() => openDialog(<Wield actor={actor} />)}>
        Wield
      </Button>
    </>
  );
}
