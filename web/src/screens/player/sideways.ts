import { signal } from "@preact/signals";

/** The same query as in landscape.css. */
const query = matchMedia("(max-height: 30rem) and (min-width: 35rem)");

export const isSideways = signal(query.matches);
query.addListener(() => (isSideways.value = query.matches));
