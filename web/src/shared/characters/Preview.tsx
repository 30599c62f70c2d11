/** A character that is not at the table yet, in brief: enough to see that it was read right. */
import type { CharacterDraft, Section } from "../../generated/protocol";
import { Figures } from "../fight/Figure";
import { figureWords } from "../fight/Weapons";

export function Changes({ changes }: { changes: readonly string[] }) {
  return (
    <section class="draft-note" aria-label="What will change">
      <strong>{changes.length ? "What will change" : "Nothing will change."}</strong>
      <ul>
        {changes.map((change) => (
          <li key={change}>{change}</li>
        ))}
      </ul>
      <small class="hint">Wounds, spent slots and uses, and the portrait stay as they are.</small>
    </section>
  );
}

function Warnings({ warnings }: { warnings: readonly string[] }) {
  return (
    <section class="draft-note warns" aria-label="Not fully understood">
      <strong>Not fully understood</strong>
      <ul>
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </section>
  );
}

function linesOf({ title, passages }: Section): [string, string][] {
  const lines: [string, string][] = [];
  const plain: string[] = [];
  for (const { name, text, attacks, entries = [] } of passages) {
    const names = entries.map((entry) => entry.name).join(", ");
    if (names) lines.push([name ? `${name}${text && ` (${text})`}` : title, names]);
    else if (name && !attacks.length && title !== "Description") plain.push(name);
    for (const attack of attacks) lines.push([attack.name, figureWords(attack).join(" · ")]);
  }
  return plain.length ? [...lines, [title, plain.join(", ")]] : lines;
}

export function Preview({ draft: { block, warnings = [] } }: { draft: CharacterDraft }) {
  const lines = [
    ...block.lines.map(({ label, amount }) => [label, amount]),
    ...block.sections.flatMap(linesOf),
  ];
  return (
    <article class="draft stack tight" aria-label={`Preview of ${block.name}`}>
      <div class="row">
        <Figures figures={block.figures} />
      </div>
      <dl class="draft-scores">
        {block.abilities.map(({ label, score, save }) => (
          <div key={label}>
            <dt class="caption">{label}</dt>
            <dd>
              <b>{score}</b> <small>save {save.value}</small>
            </dd>
          </div>
        ))}
      </dl>
      {warnings.length > 0 && <Warnings warnings={warnings} />}
      <dl class="draft-lines">
        {lines.map(([label, text], index) => (
          <div key={index}>
            <dt>{label}</dt> <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </article>
  );
}
