import type { TurnView } from "../../generated/protocol";

/** The steps that an open question holds back. An area can hold back dozens, so only the first is spelt out. */
export function Waits({ turn }: { turn: TurnView }) {
  const [first, ...rest] = turn.waits;
  if (!first) return null;
  return (
    <p role="status">
      {first}
      {rest.length > 0 && `, and ${rest.length} more ${rest.length > 1 ? "wait" : "waits"}`}
    </p>
  );
}
