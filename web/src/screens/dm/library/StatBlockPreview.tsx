import { useSignal } from "@preact/signals";
import { Dices, TriangleAlert, X } from "lucide";
import type { ComponentChildren } from "preact";
import type { Sheet, TriedRoll, TryRoll } from "../../../generated/protocol";
import { Figures } from "../../../shared/fight/Figure";
import { attempt } from "../../../shared/net/http";
import { Button } from "../../../shared/ui/Button";
import { Icon } from "../../../shared/ui/Icon";
import { atLibrary } from "./api";
import { StatBlock } from "./StatBlock";

/** A longer warning is cut to a line until it is clicked, so that the stat block stays in view. */
const LONG = 160;

export function Warnings({ title, warnings }: { title: string; warnings: readonly string[] }) {
  if (!warnings.length) return null;
  return (
    <div class="warnings">
      <strong>
        <Icon of={TriangleAlert} /> {title}
      </strong>
      <ul aria-label={title}>
        {warnings.map((warning, index) => (
          <li key={index}>
            {warning.length > LONG ? (
              <details>
                <summary>{warning}</summary>
              </details>
            ) : (
              warning
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

interface Props {
  sheet: Sheet;
  /** `above` and `below` are drawn before and after the stat block. */
  above?: ComponentChildren;
  below?: ComponentChildren;
  face?: ComponentChildren;
  children?: ComponentChildren;
}

/** The stat block of a creature that is in no fight. Its buttons roll, and nothing is stored. */
export function StatBlockPreview({
  sheet: { ruleset, creature, block },
  above,
  below,
  face,
  children,
}: Props) {
  const rolled = useSignal<TriedRoll | null>(null);

  async function roll(what: Pick<TryRoll, "attack" | "save">) {
    const response = await attempt("POST", atLibrary("/rolls"), { ruleset, creature, ...what });
    rolled.value = (await response?.json()) ?? null;
  }

  return (
    <div class="reading">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long text must be scrollable by keyboard */}
      <div class="scrolls stack" tabIndex={0}>
        {above}
        <StatBlock
          block={block}
          face={face}
          onAttack={({ name }) => roll({ attack: name })}
          onSave={({ name }) => roll({ save: name })}
        >
          {children}
        </StatBlock>
        {below}
      </div>
      <div role="status" aria-label="Roll">
        {rolled.value && (
          <div class="rolled" key={rolled.value}>
            <Icon of={Dices} />
            <div class="row grow">
              <strong>{rolled.value.title}</strong>
              {rolled.value.figures.length ? <Figures figures={rolled.value.figures} /> : rolled.value.text}
            </div>
            <Button icon={X} label="Put the roll away" tone="quiet" onClick={() => (rolled.value = null)} />
          </div>
        )}
      </div>
    </div>
  );
}
