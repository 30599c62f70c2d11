import type { IconNode } from "lucide";
import { h } from "preact";

/** Always decoration: what it means is also said in text or in a label. */
export function Icon({ of }: { of: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {of.map(([tag, attributes]) => h(tag, attributes as Record<string, string>))}
    </svg>
  );
}
