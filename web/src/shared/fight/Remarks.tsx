/** What a trait has to say at this moment. It stays until it is put away, or the turn ends. */
import { Lightbulb, X } from "lucide";
import { useState } from "preact/hooks";
import type { LogEntry, View } from "../../generated/protocol";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";

const LOOK_BACK = 40;

/** The whole entry that began the turn counts, so that a remark at the last turn's end is seen too. */
function ofThisTurn(log: readonly LogEntry[]): string[] {
  const entries = log.slice(-LOOK_BACK).filter((entry) => !entry.undone);
  const began = entries.map(({ lines }) => lines.some(({ kind }) => kind === "turn")).lastIndexOf(true);
  const lines = entries.slice(Math.max(0, began)).flatMap((entry) => entry.lines);
  return [...new Set(lines.filter(({ kind }) => kind === "remark").map(({ text }) => text))];
}

export function Remarks({ fight: { log, turn } }: { fight: View }) {
  const [read, setRead] = useState<string[]>([]);
  const made = turn.phase === "ended" ? [] : ofThisTurn(log);
  const unread = made.filter((text) => !read.includes(text));
  // A remark that comes again on a later turn is shown again.
  if (read.some((text) => !made.includes(text))) setRead(read.filter((text) => made.includes(text)));
  return (
    <ul class="remarks stack tight" aria-label="Reminders" aria-live="polite" hidden={!unread.length}>
      {unread.map((text) => (
        <li key={text}>
          <Icon of={Lightbulb} />
          <p class="grow">{text}</p>
          <Button
            icon={X}
            label="Put the reminder away"
            tone="quiet"
            onClick={() => setRead([...read, text])}
          />
        </li>
      ))}
    </ul>
  );
}
