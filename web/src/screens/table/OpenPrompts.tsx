import { Hourglass } from "lucide";
import type { PromptView, View } from "../../generated/protocol";
import { listed } from "../../shared/base/words";
import { askedName } from "../../shared/fight/turn";
import { Waits } from "../../shared/fight/Waits";
import { rowOf } from "../../shared/net/store";
import { Icon } from "../../shared/ui/Icon";

const MOST_QUESTIONS = 3;
const MOST_LETTERS = 60;

const isPlayers = (prompt: PromptView) => Number(rowOf(prompt.who)?.side === "players");

function names(prompts: PromptView[]): string {
  const all = [...new Set(prompts.map(askedName))];
  let most = all.length;
  while (most > 2 && listed(all, most).length > MOST_LETTERS) most -= 1;
  return listed(all, Math.max(2, most));
}

/** One line for each question; a secret one has no title. Players come first, since they read this screen. */
export function OpenPrompts({ fight }: { fight: View }) {
  const ordered = [...fight.prompts].sort((a, b) => isPlayers(b) - isPlayers(a));
  const titles = [...new Set(ordered.map(({ title }) => title))];
  return (
    <div class="tv-waits">
      {titles.slice(0, MOST_QUESTIONS).map((title) => (
        <p key={title}>
          <Icon of={Hourglass} /> Waiting for{" "}
          <strong>{names(ordered.filter((prompt) => prompt.title === title))}</strong>
          {title && `: ${title}`}
        </p>
      ))}
      {titles.length > MOST_QUESTIONS && <p>and {titles.length - MOST_QUESTIONS} more</p>}
      <Waits turn={fight.turn} />
    </div>
  );
}
