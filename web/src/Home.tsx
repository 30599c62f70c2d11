import { Dices, Link2Off } from "lucide";
import { HostKey } from "./join/HostKey";
import { lastToken, type Screen } from "./net/tokens";
import { Page } from "./ui/Page";

const WAY_IN: Record<Screen, string> = {
  dm: "Open the DM link that Roundkeeper printed when it started.",
  table: "On the DM's console, open Seats and use the link for the table screen.",
  player: "Scan the QR code on the table screen or on the DM's console, then tap your character.",
  join: "Scan the QR code on the table screen or on the DM's console.",
  watch: "Ask the DM for the spectators' link.",
};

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
        <strong>Playing?</strong> {WAY_IN.player}
      </p>
      <p>
        <strong>Running the game?</strong> {WAY_IN.dm}
      </p>
      <HostKey />
    </Page>
  );
}

export function NoLink({ screen, dead }: { screen: Screen; dead?: boolean }) {
  return (
    <Page icon={Link2Off} title={dead ? "This link no longer works" : "This page needs a link"}>
      <p>{WAY_IN[screen]}</p>
      {screen === "dm" && <HostKey />}
      {screen === "player" && lastToken("join") && (
        <a class="button primary" href="/join">
          Pick a character
        </a>
      )}
    </Page>
  );
}
