/** Runs one job at a time, in order. Of the values that arrive meanwhile, only the last is run. */
export function coalesced<T>(run: (value: T) => Promise<void>): (value: T) => Promise<void> {
  let next: [T] | null = null;
  let running: Promise<void> | null = null;

  async function drain() {
    try {
      while (next) {
        const [value] = next;
        next = null;
        await run(value);
      }
    } finally {
      running = null;
    }
  }

  return (value) => {
    next = [value];
    running ??= drain();
    return running;
  };
}
