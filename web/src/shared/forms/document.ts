/** A stat block as in a file. Numbers stay as they were typed: the server reads and checks them. */
export type Document = Record<string, unknown>;
export type Path = readonly (string | number)[];

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, step) => (value as Document | undefined)?.[step], root);
}

/** A copy with this value in place. `undefined` takes the entry out. */
export function withValue(root: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value;
  const inner = withValue(valueAt(root, [step]), rest, value);
  if (typeof step === "number") {
    const list = [...((root as unknown[] | undefined) ?? [])];
    list.splice(step, 1, ...(inner === undefined ? [] : [inner]));
    return list.length ? list : undefined;
  }
  const entries = Object.entries({ ...(root as Document), [step]: inner });
  return Object.fromEntries(entries.filter(([, entry]) => entry !== undefined));
}

export function isFilled(value: unknown): boolean {
  return value !== undefined && value !== null && value !== "";
}

export function isWithin(path: Path, outer: Path): boolean {
  return outer.every((step, index) => path[index] === step);
}
