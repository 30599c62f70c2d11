import type { RevokeLink, TableLinks } from "../generated/protocol";
import { atTable, attempt } from "../net/http";
import { renewToken } from "../net/live";
import { token } from "../net/store";
import { Confirm } from "./Confirm";

const LINKS: [role: RevokeLink["role"], name: string, warning: string][] = [
  ["join", "The players' link", "The old QR code stops working. Players who have a seat keep it."],
  ["screen", "The table screen's link", "The TV needs the new link, and the players' QR code changes too."],
  [
    "dm",
    "The DM's link",
    "This console carries on. Other consoles and the TV need new links, and the QR code changes.",
  ],
];

async function revoke(role: RevokeLink["role"]) {
  const ask = async () => {
    const response = await attempt("POST", atTable("revocations"), { role });
    const issued: TableLinks | undefined = await response?.json();
    return issued?.tokens.dm;
  };
  if (role === "dm") return renewToken(ask);
  // After the host key has changed, the new links derive from another DM's token than the one in hand.
  const next = await ask();
  if (next && next !== token.value) await renewToken(async () => next);
}

export function Revocations() {
  return (
    <details>
      <summary>A link got into the wrong hands?</summary>
      <ul class="stack tight">
        {LINKS.map(([role, name, warning]) => (
          <li key={role} class="item wraps">
            <strong class="grow">{name}</strong>
            <Confirm
              verb="Revoke"
              what={name.replace("The", "the")}
              warning={warning}
              onConfirm={() => revoke(role)}
            />
          </li>
        ))}
      </ul>
    </details>
  );
}
