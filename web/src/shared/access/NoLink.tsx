import { Link2Off } from "lucide";
import { lastToken, type Screen } from "../net/tokens";
import { lazy, withForms } from "../ui/lazy";
import { Page } from "../ui/Page";

const HostKey = lazy(async () => (await withForms(import("./HostKey"))).HostKey);

export const HOW_TO_OPEN: Record<Screen, string> = {
  dm: "Open the DM link that Roundkeeper printed when it started.",
  table: "On the DM's console, open Seats and use the link for the table screen.",
  player: "Scan the QR code on the table screen or on the DM's console, then tap your character.",
  join: "Scan the QR code on the table screen or on the DM's console.",
  watch: "Ask the DM for the spectators' link.",
};

export function NoLink({ screen, dead }: { screen: Screen; dead?: boolean }) {
  return (
    <Page icon={Link2Off} title={dead ? "This link no longer works" : "This page needs a link"}>
      <p>{HOW_TO_OPEN[screen]}</p>
      {screen === "dm" && <HostKey />}
      {screen === "player" && lastToken("join") && (
        <a class="button primary" href="/join">
          Pick a character
        </a>
      )}
    </Page>
  );
}
