import { Dices } from "lucide";
import { HostKey } from "../../shared/access/HostKey";
import { HOW_TO_OPEN } from "../../shared/access/NoLink";
import { lastToken, type Screen } from "../../shared/net/tokens";
import { Page } from "../../shared/ui/Page";

const RETURNS: [Screen, string][] = [
  ["dm", "Back to the DM's console"],
  ["player", "Back to your character"],
  ["table", "Back to the table screen"],
  ["watch", "Back to watching"],
];

export function Home() {
  return (
    <Page icon={Dices} title="Roundkeeper">
      {RETURNS.filter(([screen]) => lastToken(screen)).map(([screen, label]) => (
        <a key={screen} class="button primary" href={`/${screen}`}>
          {label}
        </a>
      ))}
      <p>
        <strong>Playing?</strong> {HOW_TO_OPEN.player}
      </p>
      <p>
        <strong>Running the game?</strong> {HOW_TO_OPEN.dm}
      </p>
      <HostKey />
    </Page>
  );
}
