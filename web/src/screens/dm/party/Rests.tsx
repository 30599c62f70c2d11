import { Hourglass, Moon, Sunrise } from "lucide";
import type { AnyCommand } from "../../../generated/protocol";
import { Button } from "../../../shared/ui/Button";

/** The ways for time to pass between fights. */
export function Rests({ onCommand }: { onCommand(command: AnyCommand): void }) {
  return (
    <div class="row">
      <Button icon={Sunrise} onClick={() => onCommand({ type: "rest", length: "short" })}>
        Short rest
      </Button>
      <Button icon={Moon} onClick={() => onCommand({ type: "rest", length: "long" })}>
        Long rest
      </Button>
      <Button icon={Hourglass} onClick={() => onCommand({ type: "wait", amount: 10, unit: "minutes" })}>
        Wait 10 minutes
      </Button>
      <Button icon={Hourglass} onClick={() => onCommand({ type: "wait", amount: 1, unit: "hours" })}>
        Wait an hour
      </Button>
    </div>
  );
}
