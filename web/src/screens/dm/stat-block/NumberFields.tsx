import type { CombatantView } from "../../../generated/protocol";
import { errorNotice } from "../../../shared/base/errorNotice";
import { lastControl } from "../../../shared/base/input";
import { capital } from "../../../shared/base/words";
import { LiveField } from "../../../shared/ui/fields";

interface Props {
  row: CombatantView;
  /** What the rule system calls hit points. */
  health: string;
  onSet(field: string, value: string): void;
}

/** `+5` and `-5` change a number. Anything else is the field's new value. */
function settled(text: string, was: string | number | null | undefined): string {
  const isChange = typeof was === "number" && /^\s*[+-]\d{1,9}\s*$/.test(text);
  return isChange ? `${Math.max(0, was + Number(text))}` : text;
}

/** Fields for a combatant's name and current numbers. Each change is one `set` command. */
export function NumberFields({ row, health, onSet }: Props) {
  // Hit points above the maximum raise it, and are more often a slip than meant.
  function set(name: string, value: string) {
    const most = row.max_hit_points;
    if (name !== "hit_points" || most === null || !(Number(value) > most)) return onSet(name, value);
    errorNotice.value = {
      message: `${row.name} has at most ${most} ${health}, so ${Number(value)} was not set.`,
      cause: lastControl(),
      remedies: [{ label: `Raise the maximum to ${Number(value)}`, take: () => onSet(name, value) }],
    };
  }

  const field = (name: string, label: string, value: string | number | null | undefined) => (
    <LiveField
      key={`${name}|${label}`}
      label={label}
      value={`${value ?? ""}`}
      onCommit={(text) => set(name, settled(text, value))}
    />
  );
  return (
    <div class="cells">
      {field("name", "Called", row.name)}
      {field("hit_points", `Current ${health}`, row.hit_points)}
      {field("max_hit_points", `Maximum ${health}`, row.max_hit_points)}
      {field("temp_hit_points", `Temporary ${health}`, row.temp_hit_points)}
      {row.pools.map((gauge) => field(gauge.name, `${capital(gauge.label)} left`, gauge.value))}
      {row.loaded.map((gauge) => field(gauge.name, `Loaded in ${gauge.name}`, gauge.value))}
      {row.supplies.map((gauge) => field(gauge.name, `${capital(gauge.label)} left`, gauge.value))}
    </div>
  );
}
