import { type Signal, useSignal } from "@preact/signals";
import { TriangleAlert } from "lucide";
import { useRef } from "preact/hooks";
import type { ImportReport, Incoming } from "../../../generated/protocol";
import { classes, counted, toggled } from "../../../shared/base/words";
import { Button } from "../../../shared/ui/Button";
import { Icon } from "../../../shared/ui/Icon";
import type { Clash } from "./preview";
import { RowFace, stepped, useKeptInView } from "./Rows";

const FEW = 8;
/** More rows than this would slow typing. The rest can be found by name. */
const MOST_ROWS = 500;

const STATUS: Record<Incoming["status"], string> = {
  new: "New",
  same: "Already in the library",
  changed: "Updates the library's",
  edited: "Updates the library's",
};
const SETTLED: Record<Clash, string> = {
  both: "Kept beside the library's",
  replace: "Replaces the library's",
  keep: "Left out: its name is taken",
};

export const importStatus = ({ status, clash }: Incoming) => (clash ? SETTLED[clash] : STATUS[status]);

interface Props {
  creatures: ImportReport["creatures"];
  current: Signal<number>;
  skipped: Signal<number[]>;
}

/** A file's creatures, each with a tick for whether it is imported. */
export function ImportList({ creatures, current, skipped }: Props) {
  const list = useRef<HTMLUListElement>(null);
  const words = useSignal("");
  const doubtful = useSignal(false);
  useKeptInView(list, current.value);

  const matching = () =>
    creatures.flatMap(({ row, warnings }, at) =>
      row.name.toLowerCase().includes(words.value.trim().toLowerCase()) &&
      (warnings.length || !doubtful.value)
        ? at
        : [],
    );
  const shown = matching();
  const drawn = shown.slice(0, MOST_ROWS);
  const left = new Set(skipped.value);
  const all = shown.every((at) => !left.has(at));
  const warned = creatures.filter(({ warnings }) => warnings.length).length;

  function narrow<T>(filter: Signal<T>, value: T) {
    filter.value = value;
    const now = matching();
    if (!now.includes(current.value)) current.value = now[0] ?? current.value;
  }

  function onKey(event: KeyboardEvent) {
    const next = stepped(event, drawn, current.value);
    if (next === undefined) return;
    current.value = next;
    if (event.currentTarget === list.current)
      list.current?.children[drawn.indexOf(next)]?.querySelector("input")?.focus();
  }

  function tickAll() {
    for (const at of shown) all ? left.add(at) : left.delete(at);
    skipped.value = [...left];
  }

  return (
    <>
      {creatures.length > FEW && (
        <div class="sift">
          <input type="checkbox" aria-label="Import all that are listed" checked={all} onChange={tickAll} />
          <input
            aria-label="Find in this file"
            placeholder="Find in this file"
            autocomplete="off"
            value={words.value}
            onInput={(event) => narrow(words, event.currentTarget.value)}
            onKeyDown={onKey}
          />
          {warned > 0 && (
            <Button
              icon={TriangleAlert}
              label={`Only the ${warned} with warnings`}
              pressed={doubtful.value}
              onClick={() => narrow(doubtful, !doubtful.value)}
            >
              {warned}
            </Button>
          )}
        </div>
      )}
      <ul ref={list} class="listings" aria-label="Creatures found" onKeyDown={onKey}>
        {drawn.map((at) => {
          const incoming = creatures[at] as Incoming;
          const { row, warnings } = incoming;
          const here = at === current.value;
          return (
            <li key={at} class={classes("listing", here && "current")}>
              <input
                type="checkbox"
                aria-label={`Import ${row.name}`}
                tabIndex={here ? 0 : -1}
                checked={!left.has(at)}
                onChange={() => (skipped.value = toggled(skipped.value, at))}
              />
              <button type="button" tabIndex={-1} aria-current={here} onClick={() => (current.value = at)}>
                <RowFace row={row} about={importStatus(incoming)} />
                {warnings.length > 0 && (
                  <span class="doubt" role="img" aria-label={counted(warnings.length, "warning")}>
                    <Icon of={TriangleAlert} />
                  </span>
                )}
              </button>
            </li>
          );
        })}
        {!shown.length && <li class="hint aside">No name here has those letters. Try fewer.</li>}
        {shown.length > MOST_ROWS && (
          <li class="hint aside">{shown.length - MOST_ROWS} more: find them by name.</li>
        )}
      </ul>
    </>
  );
}
