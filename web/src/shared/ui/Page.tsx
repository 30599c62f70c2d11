import type { IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

interface Props {
  icon: IconNode;
  title: string;
  children?: ComponentChildren;
}

/** A whole page that holds one message. */
export function Page({ icon, title, children }: Props) {
  return (
    <main class="page">
      <span class="emblem">
        <Icon of={icon} />
      </span>
      <h1>{title}</h1>
      {children}
    </main>
  );
}

/** What an empty pane shows: the next thing to do. */
export function Empty({ icon, title, children }: Props) {
  return (
    <div class="empty">
      <Icon of={icon} />
      <strong>{title}</strong>
      {children}
    </div>
  );
}
