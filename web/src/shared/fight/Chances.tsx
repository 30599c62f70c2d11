import type { Odds } from "../../generated/protocol";

/** Never rounds a chance to a certainty. */
export function percent(chance: number): string {
  const whole = Math.round(100 * chance);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

export function Chances({ odds }: { odds: Odds }) {
  return (
    <span class="chances" title={odds.text}>
      <b>{percent(odds.hit)}</b> hit · {percent(odds.critical)} crit
      {odds.damage !== null && ` · ${odds.damage.toFixed(1)} dmg`}
    </span>
  );
}
