import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../../shared/ui/Button";

interface Props {
  verb: string;
  what: string;
  /** What will happen if the user confirms. */
  warning: string;
  /** The two answers, where "Keep" and "Yes" would be unclear. */
  answers?: { no: string; yes: string };
  /** Controls to fill in before confirming. */
  children?: ComponentChildren;
  onConfirm(): unknown;
}

/** A button for what cannot be undone. It asks in place, with the focus on the safe answer. */
export function Confirm({ verb, what, warning, answers, children, onConfirm }: Props) {
  const [asking, setAsking] = useState<boolean | null>(null);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (asking !== null && box.current?.querySelector("button")?.focus()), [asking]);

  async function confirm() {
    await onConfirm();
    setAsking(false);
  }

  return (
    <div ref={box} class={asking ? "notice confirm" : undefined}>
      {asking ? (
        <>
          <p class="grow" role="status">
            {warning}
          </p>
          {children}
          <Button onClick={() => setAsking(false)}>{answers?.no ?? "Keep"}</Button>
          <Button tone="harm" onClick={confirm}>
            {answers?.yes ?? `Yes, ${verb.toLowerCase()}`}
          </Button>
        </>
      ) : (
        <Button label={`${verb} ${what}`} onClick={() => setAsking(true)}>
          {verb}
        </Button>
      )}
    </div>
  );
}
