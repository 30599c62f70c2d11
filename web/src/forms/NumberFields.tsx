import type { Row } from "../generated/protocol";
import { LiveField } from "../ui/fields";
import { capital } from "../ui/words";

interface Props {
  row: Row;
  /** What the rule system calls hit points. */
  health: string;
  onSet(field: string, value: string): void;
}

/** A combatant's name and present numbers, each as `set` takes it. */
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
