import type { CombatantView } from "../../../generated/protocol";
import { capital } from "../../../shared/base/words";
import { LiveField } from "../../../shared/ui/fields";

interface Props {
  row: CombatantView;
  /** What the rule system calls hit points. */
  health: string;
  onSet(field: string, value: string): void;
}

/** Fields for a combatant's name and current numbers. Each change is one `set` command. */
export function NumberFields({ row, health, onSet }: Props) {
  const field = (name: string, label: string, value: string | number | null | undefined) => (
    <LiveField
      key={`${name}|${label}`}
      label={label}
      value={`${value ?? ""}`}
      onCommit={(text) => onSet(name, text)}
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
