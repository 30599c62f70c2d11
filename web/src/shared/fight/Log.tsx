import { ScrollText } from "lucide";
import type { ComponentType } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LogEntry, LogPage } from "../../generated/protocol";
import { classes } from "../base/words";
import { mergeLog } from "../net/changes";
import { atEncounter, attempt } from "../net/http";
import { encounter, view } from "../net/store";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Page";

const PAGE = 100;
const NEAR_END_PX = 40;

const sizeOf = (element: HTMLElement) => `${element.clientWidth} ${element.clientHeight}`;

type EntryTools = ComponentType<{ entry: LogEntry }>;

/** The notes that end a line, such as whose dice were rolled, are set smaller than what happened. */
function LineText({ text }: { text: string }) {
  const at = text.endsWith("]") ? text.lastIndexOf(" [") : -1;
  if (at < 0) return <>{text}</>;
  return (
    <>
      {text.slice(0, at)} <small>{text.slice(at + 1)}</small>
    </>
  );
}

export function EntryLines({
  entry,
  Tools,
  newest,
}: {
  entry: LogEntry;
  Tools?: EntryTools;
  newest?: boolean;
}) {
  return useMemo(() => {
    const Tag = entry.undone ? "del" : "div";
    return (
      <Tag class={classes("entry", newest && "newest", entry.corrected && "corrected")}>
        {Tools && !entry.undone && <Tools entry={entry} />}
        {entry.lines.map((line, index) => (
          <p key={index} class={classes("line", `is-${line.kind}`, line.outcome)}>
            <LineText text={line.text} />
          </p>
        ))}
        {entry.corrected && <p class="corrected-mark">Corrected later</p>}
      </Tag>
    );
  }, [entry, Tools, newest]);
}

/** Returns whether there were older entries. */
async function fetchBefore(position: number): Promise<boolean> {
  const asked = encounter.value;
  const response = await attempt("GET", atEncounter(`log?before=${position}`));
  if (!response) return true;
  const { log }: LogPage = await response.json();
  if (view.value && encounter.value === asked)
    view.value = { ...view.value, log: mergeLog(log, view.value.log) };
  return log.length > 0;
}

/** Follows the newest line, unless its reader has scrolled back. */
export function Log({ log, Tools }: { log: readonly LogEntry[]; Tools?: EntryTools }) {
  const box = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const size = useRef("");
  const [room, setRoom] = useState(PAGE);
  const [exhausted, setExhausted] = useState(false);
  const oldest = log[0]?.position ?? 0;

  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    function follow() {
      size.current = sizeOf(element);
      if (following.current) element.scrollTo(0, element.scrollHeight);
    }
    follow();
    const resizes = new ResizeObserver(follow);
    resizes.observe(element);
    return () => resizes.disconnect();
  }, [log]);

  function onScroll() {
    const element = box.current as HTMLElement;
    // Turning a tablet also scrolls the log, which must not count as the reader scrolling back.
    if (sizeOf(element) !== size.current) return;
    following.current = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX;
  }

  async function showEarlier() {
    following.current = false;
    if (log.length <= room) setExhausted(!(await fetchBefore(oldest)));
    setRoom(room + PAGE);
  }

  return (
    <div
      ref={box}
      class="log"
      role="log"
      aria-label="Log"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
      tabIndex={0}
      onScroll={onScroll}
    >
      {(log.length > room || (oldest > 1 && !exhausted)) && (
        <Button tone="quiet" onClick={showEarlier}>
          Show earlier
        </Button>
      )}
      {log.slice(-room).map((entry) => (
        <EntryLines key={entry.position} entry={entry} Tools={Tools} />
      ))}
      {!log.length && (
        <Empty icon={ScrollText} title="Nothing has happened yet">
          <p>Every roll will be explained here.</p>
        </Empty>
      )}
    </div>
  );
}
