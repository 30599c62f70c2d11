import { useEffect, useState } from "preact/hooks";
import type { Help } from "../generated/protocol";
import { ask } from "../net/http";
import { isDm } from "../net/store";

export function CommandHelp() {
  const [help, setHelp] = useState<Help | Error | null>(null);
  useEffect(() => void ask<Help>("GET", "commands").then(setHelp, setHelp), []);
  if (!help) return <p class="hint">Loading…</p>;
  if (help instanceof Error) return <p class="warning">{help.message}</p>;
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
