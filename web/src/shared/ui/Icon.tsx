import type { IconNode } from "lucide";
import { h } from "preact";

/** Icons are hidden from screen readers: the meaning is always in text or a label too. */
export function Icon({ of }: { of: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {of.map(([tag, attributes]) => h(tag, attributes as Record<string, string>))}
    </svg>
  );
}
