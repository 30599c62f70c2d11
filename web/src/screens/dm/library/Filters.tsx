import type { Signal } from "@preact/signals";
import type { Facet, LibraryPage } from "../../../generated/protocol";
import { capital, classes } from "../../../shared/base/words";
import type { Choices } from "../../../shared/ui/fields";
import type { Filter } from "./search";

const KINDS = [
  ["creature", "Creatures"],
  ["character", "Characters"],
  ["deleted", "Deleted"],
] as const;

const withCounts = (facets: readonly Facet[] = []): Choices<string> =>
  facets.map(({ value, count }) => [value, `${capital(value)} (${count})`]);

export function Filters({ filter, page }: { filter: Signal<Filter>; page?: LibraryPage }) {
  const challenges = (word: string): Choices<string> =>
    (page?.challenges ?? []).map(({ value }) => [value, `${word} ${value}`]);

  function select(name: keyof Filter, label: string, any: string, choices: Choices<string>) {
    const chosen = filter.value[name] ?? "";
    // The chosen filter stays in the list even when nothing matches it any more.
    const gone = chosen && !choices.some(([value]) => value === chosen);
    return (
      <select
        aria-label={label}
        class={classes(chosen && "on")}
        value={chosen}
        onChange={(event) => (filter.value = { ...filter.value, [name]: event.currentTarget.value })}
      >
        <option value="">{any}</option>
        {[...choices, ...(gone ? [[chosen, capital(chosen)]] : [])].map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    );
  }

  return (
    <div class="filters">
      {select("challenge_min", "Lowest challenge", "CR from…", challenges("CR from"))}
      {select("challenge_max", "Highest challenge", "CR up to…", challenges("CR up to"))}
      {select("type", "Type", "Any type", withCounts(page?.types))}
      {select("source", "Source", "Any source", withCounts(page?.sources))}
      {select("kind", "Kind", "Everyone", KINDS)}
      {filter.value.rules && select("rules", "Rules", "This fight's rules", [["any", "Any rules"]])}
    </div>
  );
}
