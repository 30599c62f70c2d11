/** A spell or a feature to be read. Its text is fetched when it is asked for. */
import type { CombatantView, EntryText } from "../../generated/protocol";
import { atEncounter } from "../net/http";
import { useFetched } from "../net/useLoaded";
import { Dialog } from "../ui/Dialog";

export function LeftToTable({ left }: { left?: string }) {
  if (!left) return null;
  return (
    <p class="about">
      <strong>Left to the table:</strong> {left}
    </p>
  );
}

export function EntryArticle({ text }: { text: EntryText }) {
  return (
    <article class="entry-text stack tight" aria-label={`Text of ${text.name}`}>
      <p class="entry-kind">{text.subtitle}</p>
      {text.facts.length > 0 && (
        <dl class="traits">
          {text.facts.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt> <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {[...text.summary, text.notes, text.description].filter(Boolean).map((words, index) => (
        <p key={index}>{words}</p>
      ))}
      <LeftToTable left={text.left} />
      {text.attribution && <p class="hint">{text.attribution}</p>}
    </article>
  );
}

interface Props {
  row: CombatantView;
  name: string;
}

export function EntryReading({ row, name }: Props) {
  const path = `combatants/${encodeURIComponent(row.id)}/text?name=${encodeURIComponent(name)}`;
  const { data, failure } = useFetched<EntryText>(atEncounter(path));
  return data ? <EntryArticle text={data} /> : <p class="hint">{failure?.message ?? "Opening…"}</p>;
}

export function EntryDialog({ row, name }: Props) {
  return (
    <Dialog title={name}>
      <EntryReading row={row} name={name} />
    </Dialog>
  );
}
