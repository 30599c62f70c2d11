/** Goblin 1 and Goblin 2 are alike: their names differ only in a number. */

export function stemOf(name: string): string {
  return name.replace(/ \d+$/, "");
}

export function numberOf(name: string): number | null {
  return stemOf(name) === name ? null : Number(name.slice(stemOf(name).length));
}

/** The items that share a key, in the order in which each key first comes. */
export function groupedBy<T>(items: readonly T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

function ranges(numbers: number[]): string[] {
  const sorted = [...numbers].sort((a, b) => a - b);
  const runs = groupedBy([...sorted.entries()], ([at, number]) => `${number - at}`);
  return runs.flatMap((run) =>
    run.length > 2 ? `${run[0][1]}–${run[0][1] + run.length - 1}` : run.map(([, number]) => `${number}`),
  );
}

/** Each kind once, with its numbers: `Goblin 1–4, 7` and `Ogre`. */
export function shortened(names: readonly string[]): string[] {
  const kinds = groupedBy([...new Set(names)], (name) => `${numberOf(name) === null} ${stemOf(name)}`);
  return kinds.map((kind) =>
    kind.length > 1
      ? `${stemOf(kind[0])} ${ranges(kind.map((name) => numberOf(name) ?? 0)).join(", ")}`
      : kind[0],
  );
}
