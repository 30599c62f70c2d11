import { useState } from "preact/hooks";
import { CommandBar } from "../../shared/fight/CommandBar";
import { CommandHelp } from "../../shared/fight/CommandHelp";
import { Log } from "../../shared/fight/Log";
import { view } from "../../shared/net/store";
import { Dialog } from "../../shared/ui/Dialog";

export function Commands() {
  const [help, setHelp] = useState(false);
  return (
    <Dialog title="Type a command">
      <CommandBar onHelp={() => setHelp(!help)} />
      {help ? <CommandHelp /> : <Log log={view.value?.log ?? []} />}
    </Dialog>
  );
}
