import { Unplug } from "lucide";
import { type ComponentType, render } from "preact";
import { NoLink } from "./shared/access/NoLink";
import { watchInput } from "./shared/base/input";
import { lastToken, recallTokens, type Screen, seatAt, tableOf, takeToken } from "./shared/net/tokens";
import { Button } from "./shared/ui/Button";
import { withForms } from "./shared/ui/lazy";
import { Page } from "./shared/ui/Page";
import { loadStyle } from "./shared/ui/styles";
import { applyTheme } from "./shared/ui/theme";

const loadTable = async () =>
  (await Promise.all([import("./screens/table/TableScreen"), loadStyle("table")]))[0];

// Each screen is a download of its own, so that a phone never fetches the DM's console.
const SCREENS: Record<Screen, () => Promise<ComponentType<{ token: string }>>> = {
  dm: async () => (await Promise.all([import("./screens/dm/Console"), loadStyle("dm")]))[0].Console,
  player: async () => (await import("./screens/player")).Phone,
  table: async () => (await loadTable()).TableScreen,
  join: async () => (await import("./screens/player")).Join,
  watch: async () => (await loadTable()).Spectator,
};

/** Cookies are consulted only for a token that neither the link nor the storage has. */
async function tokenFor(screen: Screen): Promise<string> {
  const token = takeToken(screen) || (await recallTokens().then(() => lastToken(screen)));
  if (screen === "join" && token && !seatAt(tableOf(token))) await recallTokens(tableOf(token));
  return token;
}

async function page() {
  const screen = (Object.keys(SCREENS) as Screen[]).find((name) => name === location.pathname.split("/")[1]);
  if (!screen) {
    const [{ Home }] = await Promise.all([withForms(import("./screens/home/Home")), recallTokens()]);
    return <Home />;
  }
  document.documentElement.dataset.screen = screen;
  const token = await tokenFor(screen);
  if (!token) return <NoLink screen={screen} />;
  try {
    const Shown = await SCREENS[screen]();
    return <Shown token={token} />;
  } catch {
    return (
      <Page icon={Unplug} title="This screen did not load">
        <p>Check that this device is on the same network as the DM's computer.</p>
        <Button tone="primary" onClick={() => location.reload()}>
          Try again
        </Button>
      </Page>
    );
  }
}

applyTheme();
watchInput();
// A new link that differs only in its fragment does not load the page again by itself.
addEventListener("hashchange", () => location.reload());
page().then((content) => render(content, document.getElementById("app") as HTMLElement));
