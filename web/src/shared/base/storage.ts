/** JSON in the browser's storage. Private modes may refuse it, and the screens must work without. */
function jsonStorage(area: () => Storage) {
  return {
    read<T>(key: string, otherwise: T): T {
      try {
        return JSON.parse(area().getItem(`roundkeeper.${key}`) ?? "null") ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    /** The values of all keys that start with `prefix`. */
    readAll<T>(prefix: string): T[] {
      try {
        const keys = Object.keys(area()).filter((key) => key.startsWith(`roundkeeper.${prefix}`));
        return keys.flatMap((key) => JSON.parse(area().getItem(key) ?? "[]"));
      } catch {
        return [];
      }
    },
    /** `null` removes the key. Returns whether the storage accepted the write. */
    write(key: string, value: unknown): boolean {
      try {
        if (value === null) area().removeItem(`roundkeeper.${key}`);
        else area().setItem(`roundkeeper.${key}`, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const onDevice = jsonStorage(() => localStorage);
export const inTab = jsonStorage(() => sessionStorage);
