import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { isDm } from "../net/store";
import { Button } from "./Button";
import { loadStyle } from "./styles";

let formsStyle: Promise<unknown> | undefined;

/** A module, once the styles of forms have come too. */
export async function withForms<Module>(module: Promise<Module>): Promise<Module> {
  // The console's own stylesheet holds them, under rules that a second copy would override.
  formsStyle ??= isDm.value ? Promise.resolve() : loadStyle("forms");
  return (await Promise.all([module, formsStyle]))[0];
}

/** A component that is a download of its own, fetched when it is first drawn or at `fetch`. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const loaded = signal<ComponentType<Props> | "failed" | null>(null);
  let begun = false;

  async function fetch() {
    if (begun) return;
    begun = true;
    loaded.value = await load().catch(() => "failed" as const);
  }

  function Lazy(props: Props) {
    fetch();
    const Shown = loaded.value;
    // A browser remembers a module that failed to load, so only a reload fetches it again.
    if (Shown === "failed")
      return <Button onClick={() => location.reload()}>A part did not load. Reload</Button>;
    return Shown && <Shown {...props} />;
  }

  return Object.assign(Lazy, { fetch });
}
