import { signal } from "@preact/signals";

export interface WayOut {
  label: string;
  take(): void;
}

/** Why something was not done. It is drawn beside `cause`, the control that asked for it. */
export interface Trouble {
  message: string;
  cause: HTMLElement | null;
  ways: WayOut[];
}

export const trouble = signal<Trouble | null>(null);
