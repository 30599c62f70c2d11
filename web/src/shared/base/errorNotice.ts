import { signal } from "@preact/signals";

export interface Remedy {
  label: string;
  take(): void;
}

/** Why a command or request failed. It is drawn beside `cause`, the control that sent it. */
export interface ErrorNotice {
  message: string;
  cause: HTMLElement | null;
  remedies: Remedy[];
}

export const errorNotice = signal<ErrorNotice | null>(null);
