/** Hooks that load data over HTTP while a component is mounted, for what the socket does not push. */
import { useLayoutEffect, useState } from "preact/hooks";
import { ask, type Failure } from "./http";
import { connection } from "./store";

interface Loaded<T> {
  /** The last answer stays until the next is in, so that nothing flickers. */
  data?: T;
  /** Whether `data` was loaded for the present key. */
  fresh: boolean;
  failure?: Failure;
}

/** Loads whenever `key` changes or the connection returns. An answer to an earlier key is dropped. */
export function useLoaded<T>(key: string | null, load: () => Promise<T>): Loaded<T> {
  const [last, setLast] = useState<{ key?: string; data?: T; failure?: Failure }>({});
  const online = connection.value === "online";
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

/** Fetches `path`, and fetches it again whenever `version` changes. */
export function useFetched<T>(path: string | null, version: unknown = ""): Loaded<T> {
  return useLoaded(path && `${path} ${version}`, () => ask<T>("GET", path as string));
}
