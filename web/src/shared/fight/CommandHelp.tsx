import type { Help } from "../../generated/protocol";
import { isDm } from "../net/store";
import { useFetched } from "../net/useLoaded";

export function CommandHelp() {
  const { data: help, failure } = useFetched<Help>("commands");
  if (!help) return <p class="hint">{failure?.message ?? "Opening…"}</p>;
  return (
    <dl class="commands">
      {help.commands
        .filter((command) => isDm.value || !command.dm_only)
        .map(({ name, usage, about }) => (
          <div key={name}>
            <dt>
              <code>{usage}</code>
            </dt>
            <dd>{about}</dd>
          </div>
        ))}
    </dl>
  );
}
