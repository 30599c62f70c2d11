import { useSignal } from "@preact/signals";
import type { RevokeLink, TableLinks } from "../../../generated/protocol";
import { counted, toggled } from "../../../shared/base/words";
import { atTable, attempt } from "../../../shared/net/http";
import { renewToken } from "../../../shared/net/live";
import { table, token } from "../../../shared/net/store";
import { Switch } from "../../../shared/ui/fields";
import { Confirm } from "./Confirm";

const LINKS: [role: RevokeLink["role"], name: string, warning: string][] = [
  ["join", "The players' link", "The old QR code stops working."],
  ["screen", "The table screen's link", "The TV needs the new link, and the players' QR code changes too."],
  ["spectator", "The spectators' link", "Whoever is watching needs the new link. Nothing else changes."],
  [
    "dm",
    "The DM's link",
    "This console carries on. Other consoles, the TV and spectators need new links, and the QR code changes.",
  ],
];

async function revoke(role: RevokeLink["role"], keep: string[]) {
  const ask = async () => {
    const response = await attempt("POST", atTable("revocations"), { role, keep });
    const issued: TableLinks | undefined = await response?.json();
    return issued?.tokens.dm;
  };
  if (role === "dm") return renewToken(ask);
  // After the host key has changed, the new links derive from a new DM token, so switch to that one.
  const next = await ask();
  if (next && next !== token.value) await renewToken(async () => next);
}

/** The DM ticks the seats to keep, so a seat that is claimed at the last moment is revoked too. */
function Revocation({ role, name, warning }: { role: RevokeLink["role"]; name: string; warning: string }) {
  const keep = useSignal<string[]>([]);
  const seats = table.value?.seats?.filter((seat) => seat.through?.includes(role)) ?? [];
  const ending = seats.filter((seat) => !keep.value.includes(seat.id)).length;
  return (
    <li class="item wraps">
      <strong class="grow">{name}</strong>
      <Confirm
        verb="Revoke"
        what={name.replace("The", "the")}
        warning={warning}
        answers={{ no: "Cancel", yes: `Yes, revoke${ending ? ` and end ${counted(ending, "seat")}` : ""}` }}
        onConfirm={() => revoke(role, keep.value)}
      >
        {seats.length > 0 && (
          <fieldset class="kept-seats">
            <legend>These seats came through this link. Those that you do not keep will end.</legend>
            {seats.map(({ id, characters, connected }) => (
              <Switch
                key={id}
                label={`Keep ${characters.join(", ")}${connected ? "" : " (away)"}`}
                on={keep.value.includes(id)}
                onChange={() => (keep.value = toggled(keep.value, id))}
              />
            ))}
          </fieldset>
        )}
      </Confirm>
    </li>
  );
}

export function Revocations() {
  return (
    <details>
      <summary>A link got into the wrong hands?</summary>
      <ul class="stack tight">
        {LINKS.map(([role, name, warning]) => (
          <Revocation key={role} role={role} name={name} warning={warning} />
        ))}
      </ul>
    </details>
  );
}
