/** What is asked for over HTTP while something is drawn, beside all that the socket pushes. */
import { useLayoutEffect, useState } from "preact/hooks";
import { ask, type Failure } from "./http";
import { link } from "./store";

interface Loaded<T> {
  /** The last answer stays until the next is in, so that nothing flickers. */
  data?: T;
  /** Whether `data` answers the present question. */
  fresh: boolean;
  failure?: Failure;
}

/** Loads whenever `key` changes or the connection returns. An answer to an earlier key is dropped. */
export function useLoaded<T>(key: string | null, load: () => Promise<T>): Loaded<T> {
  const [last, setLast] = useState<{ key?: string; data?: T; failure?: Failure }>({});
  const online = link.value === "online";
  useLayoutEffect(() => {
    if (key === null || (!online && last.key === key)) return;
    let current = true;
    load().then(
      (data) => current && setLast({ key, data }),
      (failure) => current && setLast({ key, failure }),
    );
    return () => {
      current = false;
    };
  }, [key, online]);
  if (key === null) return { fresh: false };
  const answered = last.key === key;
  return { data: last.data, fresh: answered && !last.failure, failure: answered ? last.failure : undefined };
}

/** `version` is whatever else the answer depends on. */
export function useFetched<T>(path: string | null, version: unknown = ""): Loaded<T> {
  return useLoaded(path && `${path} ${version}`, () => ask<T>("GET", path as string));
}
