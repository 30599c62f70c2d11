import { useSignal } from "@preact/signals";
import { ExternalLink, Smartphone } from "lucide";
import { useState } from "preact/hooks";
import type { SeatView } from "../../../generated/protocol";
import { classes, counted } from "../../../shared/base/words";
import { attempt } from "../../../shared/net/http";
import { table } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Dialog } from "../../../shared/ui/Dialog";
import { bound, Section, Select } from "../../../shared/ui/fields";
import { Icon } from "../../../shared/ui/Icon";
import { Qr } from "../../../shared/ui/Qr";
import { Revocations } from "./Revocations";
import { atSeat, SeatNotices } from "./SeatNotices";

function Invitation({ title, about, link }: { title: string; about: string; link: string }) {
  return (
    <div class="invitation stack tight">
      <h3>{title}</h3>
      <Qr text={link} label={`QR code: ${title}`} />
      <p class="hint">{about}</p>
      <div class="joined">
        <input
          readOnly
          aria-label={`Link: ${title}`}
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        {/* The link is relative, because this computer may not reach itself at its network address. */}
        <a
          class="button square"
          href={link.replace(new URL(link).origin, "")}
          target="_blank"
          rel="noreferrer"
          aria-label={`Open here: ${title}`}
          title="Open in a new tab"
        >
          <Icon of={ExternalLink} />
        </a>
      </div>
    </div>
  );
}

function Seat({ seat }: { seat: SeatView }) {
  const names = seat.characters.join(", ");
  const several = seat.characters.length > 1;
  const release = (query?: string) => () => attempt("DELETE", atSeat(seat, query));
  return (
    <li class="item wraps">
      <Icon of={Smartphone} />
      <strong class="cut grow">{names}</strong>
      {seat.new && <span class="tag">New</span>}
      <span class={classes("presence", seat.connected && "on")}>{seat.connected ? "Connected" : "Away"}</span>
      {several &&
        seat.characters.map((name) => (
          <Button key={name} onClick={release(`?character=${encodeURIComponent(name)}`)}>
            Release only {name}
          </Button>
        ))}
      <Button label={several ? `Release all: ${names}` : `Release ${names}`} onClick={release()}>
        {several ? "Release all" : "Release"}
      </Button>
    </li>
  );
}

export function Seats() {
  const { links = {}, seats = [], screens = 0, addresses = [] } = table.value ?? {};
  const own = links.join ? new URL(links.join).origin : location.origin;
  const origin = useSignal(own);
  const origins = [...new Set([own, ...addresses])];
  // Decided once, so that a phone that joins does not fold the help away under the pointer.
  const [lonely] = useState(!seats.some((seat) => seat.connected));
  const at = (link: string) => link.replace(own, origin.value);
  return (
    <Dialog title="Seats" size="wide">
      <SeatNotices />
      <div class="thirds">
        {links.join && (
          <Invitation
            title="Players"
            about="Scan this with a phone, then tap a character."
            link={at(links.join)}
          />
        )}
        {links.screen && (
          <Invitation
            title="Table screen"
            about={
              screens
                ? `${counted(screens, "screen")} connected.`
                : "For a TV. It shows the players' code too."
            }
            link={at(links.screen)}
          />
        )}
        {links.spectator && (
          <Invitation
            title="Spectators"
            about="Only watches, so it is safe to share."
            link={at(links.spectator)}
          />
        )}
      </div>
      {seats.length > 0 && (
        <Section title="At the table">
          <ul class="stack tight">
            {seats.map((seat) => (
              <Seat key={seat.id} seat={seat} />
            ))}
          </ul>
          <p class="hint">Releasing a seat stops its link, and frees the character for another phone.</p>
        </Section>
      )}
      <details open={lonely}>
        <summary>A phone cannot connect?</summary>
        <div class="stack tight">
          <ul class="advice">
            <li>Put the phone on the same Wi-Fi as this computer, with any VPN off.</li>
            <li>Guest Wi-Fi often keeps devices apart. Use the main network, or a phone's hotspot.</li>
            <li>Let Roundkeeper, or Python, through this computer's firewall on private networks.</li>
          </ul>
          {origins.length > 1 && (
            <Select
              label="Try another address of this computer"
              choices={origins.map((each) => [each, each] as const)}
              {...bound(origin)}
            />
          )}
        </div>
      </details>
      <Revocations />
    </Dialog>
  );
}
