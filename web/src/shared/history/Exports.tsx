import { BookOpen, ChartLine, Download, type IconNode, Lock, ShieldCheck, Table2 } from "lucide";
import { isDm } from "../net/store";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { download, type Format } from "./download";

const FORMATS: [format: Format, icon: IconNode, name: string, about: string][] = [
  ["html", ChartLine, "Recap", "One page to share: charts, dice and turning points."],
  ["md", BookOpen, "Story", "The fight round by round, in Markdown, for campaign notes."],
  ["csv", Table2, "Spreadsheet", "The log as a CSV table."],
  ["jsonl", ShieldCheck, "Audit log", "Every event and every die, in a form that can be verified."],
];

export function Exports({ fight }: { fight: string }) {
  const dm = isDm.value;
  return (
    <Dialog title="Export" size={dm ? "wide" : undefined}>
      <p class="hint">
        {dm
          ? "A file for players holds only what the table saw. One with secrets holds all that you see."
          : "Each file holds the fight as you saw it."}
      </p>
      <ul class="stack tight">
        {FORMATS.map(([format, icon, name, about]) => (
          <li key={format} class="item export">
            <Icon of={icon} />
            <p class="grow">
              <strong>{name}</strong>
              <small>{about}</small>
            </p>
            <div class="row">
              <Button
                icon={Download}
                label={dm ? `${name} for players` : `Save the ${name.toLowerCase()}`}
                onClick={() => download(fight, format, dm)}
              >
                {dm ? "For players" : "Save"}
              </Button>
              {dm && (
                <Button
                  icon={Lock}
                  label={`${name} with secrets`}
                  onClick={() => download(fight, format, false)}
                >
                  With secrets
                </Button>
              )}
            </div>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
