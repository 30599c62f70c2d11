import { Undo2 } from "lucide";
import { useEffect } from "preact/hooks";
import type { CombatantView, View } from "../../generated/protocol";
import { classes } from "../../shared/base/words";
import { askedName, inRound, turnTitle } from "../../shared/fight/turn";
import { Name } from "../../shared/fight/vitals";
import { Waits } from "../../shared/fight/Waits";
import { send } from "../../shared/net/outbox";
import { rowOf, table } from "../../shared/net/store";
import { Button } from "../../shared/ui/Button";
import { Portrait } from "../../shared/ui/Portrait";
import { buzz } from "./buzz";

/** Whose turn it is. Undo is up here, so that it never appears under the thumb that has just acted. */
export function Banner({ fight, mine }: { fight: View | null; mine: CombatantView[] }) {
  const turn = fight?.turn;
  const acting = mine.some((row) => turn?.acting.includes(row.id));
  const next = mine.some((row) => turn?.next.includes(row.id));
  const title = acting ? "Your turn" : turn ? turnTitle(turn) : "Between fights";
  const wait = fight?.prompts.find((prompt) => !prompt.mine);
  const face = !acting && rowOf(turn?.acting[0]);
  const [undo] = fight?.history.undo ?? [];

  useEffect(() => {
    document.title = `${title} · Roundkeeper`;
    if (acting) buzz();
  }, [title, acting]);

  return (
    <header class={classes("banner", acting && "acting")}>
      {face && <Portrait of={face} size="2.5rem" />}
      <div class="grow">
        <h1 aria-label={title}>
          <Name name={title} />
        </h1>
        <p>
          {turn && inRound(turn) ? `Round ${turn.round}` : fight?.name || table.value?.name}
          {wait && ` · Waiting for ${askedName(wait)}`}{" "}
          {next && !acting && <span class="tag">You are next</span>}
        </p>
        {turn && <Waits turn={turn} />}
      </div>
      {undo && (
        <Button icon={Undo2} class="undo" onClick={() => send({ type: "undo" })}>
          Undo <small>{undo}</small>
        </Button>
      )}
    </header>
  );
}
