/** One fight of the table: what tells it from the others, and all that can be done to it. */
import { signal, useSignal } from "@preact/signals";
import { Archive, ArchiveRestore, Copy, EyeOff, Pencil, Trash2, Undo2 } from "lucide";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { EncounterView, Outline } from "../../../generated/protocol";
import { classes, listed } from "../../../shared/base/words";
import { show } from "../../../shared/fight/showing";
import { rulesTitle } from "../../../shared/forms/rulesets";
import { postFight } from "../../../shared/net/fights";
import { attempt, attempted } from "../../../shared/net/http";
import { watch } from "../../../shared/net/live";
import { encounter } from "../../../shared/net/store";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";
import { closeDialog } from "../../../shared/ui/Dialog";
import { Form, TextField } from "../../../shared/ui/fields";
import { when } from "./dates";

const MOST_NAMES = 4;
const ORIGINS = {
  "": "",
  demo: "Demo",
  import: "Import",
  branch: "Branch",
  copy: "Copy",
  replaced: "From before a restore",
};

/** The fight that was last deleted on this console, as it was then. */
export const justDeleted = signal<EncounterView | null>(null);

function phaseWords({ phase, showing }: EncounterView, round = 0): string {
  if (phase === "running") return `${showing ? "Under way" : "Paused"}${round ? `, round ${round}` : ""}`;
  return phase === "ended" ? "Over" : "Not started";
}

function whoWords({ friends, enemies }: Outline): string {
  const sides = [friends, enemies].filter((side) => side.length).map((side) => listed(side, MOST_NAMES));
  return sides.join(" against ") || "Nobody yet";
}

/** The server opens a fight to outline it, so only the rows that come into view ask. */
function About({ fight }: { fight: EncounterView }) {
  const box = useRef<HTMLDivElement>(null);
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (all) => all.some((one) => one.isIntersecting) && setSeen(true),
    );
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, []);
  const { data, failure } = useFetched<Outline>(seen ? `encounters/${fight.id}/outline` : null, fight.phase);
  const date = data?.played ? `Played ${when(data.played)}` : `Added ${when(fight.added)}`;
  const unread = failure?.code === "unavailable" && "It cannot be opened";
  return (
    <div ref={box} class="about-item about-fight">
      <span>
        <strong>{fight.name}</strong> {fight.origin && <span class="tag">{ORIGINS[fight.origin]}</span>}
      </span>
      <small>
        {[phaseWords(fight, data?.round), rulesTitle(fight.ruleset), date].filter(Boolean).join(" · ")}
      </small>
      <small>{data ? whoWords(data) : unread || "\u00a0"}</small>
    </div>
  );
}

function Rename({ fight, onDone }: { fight: EncounterView; onDone(): void }) {
  const name = useSignal(fight.name);
  const box = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => {
    const input = box.current?.querySelector("input");
    input?.focus();
    input?.select();
  }, []);

  async function rename() {
    if (await attempt("PUT", `encounters/${fight.id}/name`, { name: name.value })) onDone();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    onDone();
  }

  return (
    <fieldset ref={box} class="grow renaming" onKeyDown={onKeyDown}>
      <Form onSubmit={rename}>
        <div class="row">
          <TextField label={`New name for ${fight.name}`} value={name} required />
          <Button onClick={onDone}>Cancel</Button>
          <Button submit tone="primary">
            Rename
          </Button>
        </div>
      </Form>
    </fieldset>
  );
}

export function DeletedRow({ fight }: { fight: EncounterView }) {
  const bringBack = () => attempt("POST", `encounters/${fight.id}/restore`);
  return (
    <li class="item wraps">
      <About fight={fight} />
      <Button icon={Undo2} label={`Bring back ${fight.name}`} onClick={bringBack}>
        Bring back
      </Button>
    </li>
  );
}

export function FightRow({ fight }: { fight: EncounterView }) {
  const { id, name, showing, archived } = fight;
  const here = id === encounter.value;
  const [renaming, setRenaming] = useState<boolean | null>(null);
  const tools = useRef<HTMLSpanElement>(null);
  useLayoutEffect(
    () => void (renaming === false && tools.current?.querySelector("button")?.focus()),
    [renaming],
  );

  function open() {
    watch(showing ? null : id);
    closeDialog();
  }

  async function shelve() {
    const done = await attempt("PUT", `encounters/${id}/archived`, { archived: !archived });
    if (done && here && !archived) watch(null);
  }

  async function remove() {
    if (!(await attempt("DELETE", `encounters/${id}`))) return;
    justDeleted.value = fight;
    if (here) watch(null);
  }

  const duplicate = () => attempted(() => postFight(`encounters/${id}/copies?show=false`, {}));

  return (
    <li class={classes("item wraps", here && "here")}>
      {renaming ? (
        <Rename fight={fight} onDone={() => setRenaming(false)} />
      ) : (
        <>
          <About fight={fight} />
          <div class="row">
            {showing && <span class="presence on">Showing</span>}
            {!here && (
              <Button
                icon={showing ? undefined : EyeOff}
                label={`Open ${name}${showing ? "" : " unseen"}`}
                onClick={open}
              >
                Open
              </Button>
            )}
            {!showing && !archived && (
              <Button label={`Show ${name}`} onClick={() => show(id)}>
                Show
              </Button>
            )}
            <span ref={tools} class="fight-tools">
              <Button icon={Pencil} label={`Rename ${name}`} tone="quiet" onClick={() => setRenaming(true)} />
              <Button
                icon={Copy}
                label={`Duplicate ${name}, as it was prepared`}
                tone="quiet"
                onClick={duplicate}
              />
              <Button
                icon={archived ? ArchiveRestore : Archive}
                label={`${archived ? "Bring back" : "Archive"} ${name}`}
                tone="quiet"
                disabled={showing}
                onClick={shelve}
              />
              <Button icon={Trash2} label={`Delete ${name}`} tone="quiet" onClick={remove} />
            </span>
          </div>
        </>
      )}
    </li>
  );
}
