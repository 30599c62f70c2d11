import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Figure } from "../../generated/protocol";
import { useAnchor } from "../ui/anchor";

function Parts({ figure, anchor, onClose }: { figure: Figure; anchor: HTMLElement; onClose(): void }) {
  const box = useRef<HTMLSpanElement>(null);
  useAnchor(box, anchor);

  useLayoutEffect(() => {
    const onPointer = (event: Event) => anchor.contains(event.target as Node) || onClose();
    addEventListener("pointerdown", onPointer, true);
    addEventListener("scroll", onClose, true);
    return () => {
      removeEventListener("pointerdown", onPointer, true);
      removeEventListener("scroll", onClose, true);
    };
  }, [anchor, onClose]);

  return (
    <span ref={box} class="parts" role="status">
      {[...figure.parts, { label: figure.label, amount: figure.value }].map((part, index) => (
        <span key={index}>
          <span>{part.label}</span> <b>{part.amount}</b>
        </span>
      ))}
    </span>
  );
}

/** A number that opens to show its parts. */
export function FigureChip({ figure }: { figure: Figure }) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const close = () => setAnchor(null);
  // How the dice are rolled follows the amount, in brackets.
  const [amount, manner] = figure.value.split(/ (?=\()/);
  const face = (
    <>
      <small>{figure.label}</small> <b>{amount}</b>
      {manner && <small> {manner}</small>}
    </>
  );
  if (!figure.parts.length) return <span class="figure">{face}</span>;
  return (
    <>
      <button
        type="button"
        class="figure"
        aria-expanded={!!anchor}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
        onBlur={close}
        onKeyDown={(event) => {
          if (!anchor || event.key !== "Escape") return;
          event.preventDefault();
          close();
        }}
      >
        {face}
      </button>
      {anchor && <Parts figure={figure} anchor={anchor} onClose={close} />}
    </>
  );
}

export function Figures({ figures }: { figures: readonly Figure[] }) {
  return (
    <>
      {figures.map((figure, index) => (
        <FigureChip key={`${index} ${figure.label}`} figure={figure} />
      ))}
    </>
  );
}
