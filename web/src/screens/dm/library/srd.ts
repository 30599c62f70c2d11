import { signal } from "@preact/signals";
import type { FetchSrd, SrdLine, SrdState } from "../../../generated/protocol";
import { type Failure, jsonLines, request } from "../../../shared/net/http";
import { useFetched } from "../../../shared/net/useLoaded";
import { atLibrary, changes } from "./api";
import { goTo } from "./navigation";

/** The latest progress of the download, which goes on while the library is closed. */
export const download = signal<SrdLine | null>(null);

let lastAsked: FetchSrd = {};

export function useSrd() {
  const editions = useFetched<SrdState>(atLibrary("/srd"), changes.value).data?.editions ?? [];
  return { editions, wanted: editions.length > 0 && editions.every((edition) => !edition.in_library) };
}

const follow = (response: Response) => jsonLines<SrdLine>(response, (line) => (download.value = line));

/** With no argument, it repeats the last request. */
export async function fetchSrd(asked = lastAsked): Promise<void> {
  if (download.peek()?.type === "progress") return;
  download.value = { type: "progress", text: "Starting…", done: 0 };
  lastAsked = asked;
  let message = "The connection to Roundkeeper broke off. Try again.";
  await request("POST", atLibrary("/srd"), asked)
    .then(follow, (failure: Failure) => (message = failure.message))
    // The failure is reported below, together with a stream that stops early.
    .catch(() => undefined);
  if (download.peek()?.type === "progress") download.value = { type: "failed", code: "unavailable", message };
  changes.value += 1;
}

export function getSrd(): void {
  goTo({ at: "srd" });
  fetchSrd({});
}
