/** What the library's list and an import's list share. */
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { LibraryRow } from "../../../generated/protocol";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

/** The item that this key moves the highlight to, if it is a key that moves it. */
export function stepped<T>(event: KeyboardEvent, list: readonly T[], from: T | undefined): T | undefined {
  const step = STEPS[event.key];
  if (!step) return undefined;
  event.preventDefault();
  return list[Math.max(0, Math.min(list.length - 1, list.indexOf(from as T) + step))];
}

export function useKeptInView(list: RefObject<HTMLElement | null>, highlighted: unknown): void {
  useLayoutEffect(() => {
    list.current?.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  }, [highlighted]);
}

export function RowFace({ row, about = row.source }: { row: LibraryRow; about?: string }) {
  const kind = row.subtitle.replace(/ \(.*|,.*/, "");
  return (
    <>
      <span class="listing-name">
        <strong class="cut">{row.name}</strong>
        <small>
          {kind && <span class="cut">{kind}</span>}
          {about && <span class="cut">{kind ? ` · ${about}` : about}</span>}
        </small>
      </span>
      {row.kind === "character" ? (
        <span class="rating character">Character</span>
      ) : (
        row.challenge && (
          <span class="rating">
            <small>CR</small> {row.challenge}
          </span>
        )
      )}
    </>
  );
}
