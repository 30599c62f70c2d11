/** The rule system's own moves, drawn from what the server says of them. */
import { useSignal } from "@preact/signals";
import { Footprints } from "lucide";
import type { CombatantView, MoveButton } from "../../generated/protocol";
import { counted, toggled } from "../base/words";
import { send } from "../net/outbox";
import { present } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog, openDialog, thenClose } from "../ui/Dialog";
import { bound, Segmented } from "../ui/fields";
import { Target } from "./Target";
import { conditionWords } from "./vitals";

function MoveForm({ actor, move }: { actor: CombatantView; move: MoveButton }) {
  const option = useSignal(move.chosen || (move.options[0]?.value ?? ""));
  const picked = useSignal<string[]>([]);
  const many = move.targets === "many";
  const make = (targets: string[], chosen = option.value) =>
    send({ type: "do", actor: actor.id, move: move.name, targets, option: chosen }, thenClose());

  function pick(id: string) {
    if (many) picked.value = toggled(picked.value, id);
    else make([id]);
  }

  return (
    <Dialog title={`${actor.name}: ${move.label}`}>
      <p class="hint">{move.about}</p>
      {move.targets === "none" ? (
        <div class="stack tight">
          {move.options.map(({ value, label }) => (
            <Button
              key={value}
              pressed={move.chosen ? value === move.chosen : undefined}
              onClick={() => make([], value)}
            >
              {label}
            </Button>
          ))}
        </div>
      ) : (
        <>
          {move.options.length > 1 && (
            <Segmented
              label="Choose"
              choices={move.options.map(({ value, label }) => [value, label] as const)}
              {...bound(option)}
            />
          )}
          <ul class="stack tight" aria-label="Targets">
            {present.value.map((row) => (
              <li key={row.id}>
                <Target
                  row={row}
                  picked={many ? picked.value.includes(row.id) : undefined}
                  onPick={() => pick(row.id)}
                >
                  <small class="cut">{conditionWords(row.conditions).join(", ")}</small>
                </Target>
              </li>
            ))}
          </ul>
        </>
      )}
      {many && (
        <Button
          tone="primary"
          class="sticks"
          disabled={!picked.value.length}
          onClick={() => make(picked.value)}
        >
          {picked.value.length ? `Confirm ${counted(picked.value.length, "creature")}` : "Pick at least one"}
        </Button>
      )}
    </Dialog>
  );
}

function begin(actor: CombatantView, move: MoveButton) {
  if (move.targets !== "none" || move.options.length > 1) openDialog(<MoveForm actor={actor} move={move} />);
  else send({ type: "do", actor: actor.id, move: move.name });
}

export function Moves({ actor }: { actor: CombatantView }) {
  if (!actor.moves.length) return null;
  return (
    <ul class="stack tight" aria-label={`Moves of ${actor.name}`}>
      {actor.moves.map((move) => (
        <li key={move.name} class="joined options" title={move.about}>
          <Button icon={Footprints} onClick={() => begin(actor, move)}>
            {move.label}
            {move.chosen && <small> {move.options.find(({ value }) => value === move.chosen)?.label}</small>}
          </Button>
        </li>
      ))}
    </ul>
  );
}
