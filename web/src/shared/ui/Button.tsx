import type { IconNode } from "lucide";
import type { ComponentChildren } from "preact";
import { classes } from "../base/words";
import { Icon } from "./Icon";

export interface ButtonProps {
  children?: ComponentChildren;
  icon?: IconNode;
  /** The name of a button that shows only an icon, or a fuller name for one with text. */
  label?: string;
  tone?: "primary" | "quiet" | "harm" | "help";
  shortcut?: string;
  pressed?: boolean;
  expanded?: boolean;
  disabled?: boolean;
  /** Exempts the button from the double-tap guard, so that each quick tap counts. */
  repeatable?: boolean;
  submit?: boolean;
  class?: string;
  onClick?(): void;
}

export function Button({ children, icon, label, tone, shortcut, submit, onClick, ...rest }: ButtonProps) {
  return (
    <button
      type={submit ? "submit" : "button"}
      class={classes("button", tone, children === undefined && "square", rest.class)}
      aria-label={label}
      aria-pressed={rest.pressed}
      aria-expanded={rest.expanded}
      aria-keyshortcuts={shortcut}
      title={label}
      disabled={rest.disabled}
      data-repeatable={rest.repeatable}
      onClick={onClick && (() => onClick())}
    >
      {icon && <Icon of={icon} />}
      {children !== undefined && <span class="button-text">{children}</span>}
      {shortcut && children !== undefined && <Key name={shortcut} />}
    </button>
  );
}

/** A shortcut key. The stylesheet draws it, so that it is no part of the button's accessible name. */
export function Key({ name }: { name: string }) {
  return <span class="key" aria-hidden="true" data-key={name} />;
}
