import { Sparkles } from "lucide";
import type { LogLine } from "../../generated/protocol";
import { Icon } from "../ui/Icon";

/** The line's text starts with its title, which is drawn apart here. */
export function Drama({ line: { title = "", text } }: { line: LogLine }) {
  const rest = text.startsWith(title) ? text.slice(title.length).replace(/^:\s*/, "") : text;
  return (
    <div class="drama" key={text}>
      <h2>
        <Icon of={Sparkles} /> {title}
      </h2>
      {rest && <p>{rest}</p>}
    </div>
  );
}
