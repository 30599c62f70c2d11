import { Download, FileUp, Plus, SearchX } from "lucide";
import { useRef } from "preact/hooks";
import type { LibraryPage, LibraryRow } from "../../../generated/protocol";
import { classes } from "../../../shared/base/words";
import { rulesets, rulesTitle } from "../../../shared/forms/rulesets";
import { view } from "../../../shared/net/store";
import { Button } from "../../../shared/ui/Button";
import { Empty } from "../../../shared/ui/Page";
import { Portrait } from "../../../shared/ui/Portrait";
import { goTo, searchState } from "./navigation";
import { RowFace, useKeptInView } from "./Rows";
import { canJoin } from "./search";
import { getSrd, useSrd } from "./srd";

const NEAR_THE_END_PX = 400;

export const LIST_ID = "library-list";
export const optionId = (row: LibraryRow) => `entry-${row.id}`;

interface Props {
  page: LibraryPage;
  current: LibraryRow | undefined;
  onPick(row: LibraryRow): void;
  onKey(event: KeyboardEvent): void;
  onMore(): void;
}

export function Results({ page, current, onPick, onKey, onMore }: Props) {
  const list = useRef<HTMLDivElement>(null);
  useKeptInView(list, current?.id);
  // With no fight, the list holds every rule system's creatures. All but the first system's are marked.
  const marked = (row: LibraryRow) =>
    view.value ? !canJoin(row.ruleset) : row.ruleset !== rulesets.value[0]?.name;
  return (
    <div
      ref={list}
      id={LIST_ID}
      class="listings"
      role="listbox"
      aria-label="Creatures"
      aria-activedescendant={current && optionId(current)}
      tabIndex={0}
      onKeyDown={onKey}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
        scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX && onMore()
      }
    >
      {page.rows.map((row) => (
        // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list and the search field take the keys
        <div
          key={row.id}
          id={optionId(row)}
          class={classes("listing", row === current && "current")}
          role="option"
          aria-selected={row === current}
          onClick={() => onPick(row)}
        >
          <Portrait of={row} size="2rem" />
          <RowFace row={row} about={marked(row) ? rulesTitle(row.ruleset) : row.source} />
        </div>
      ))}
    </div>
  );
}

interface NothingProps {
  words: string;
  bin: boolean;
  /** Clears the filters. Given only while a filter is on. */
  onClear?(): void;
}

export function Nothing({ words, bin, onClear }: NothingProps) {
  const { wanted } = useSrd();
  const rules = rulesTitle(view.value?.rules.name ?? "");
  const title = words
    ? `Nothing is called “${words}”`
    : bin
      ? "Nothing is deleted"
      : onClear
        ? "Nothing matches"
        : "Nothing here yet";
  return (
    <Empty icon={SearchX} title={title}>
      {onClear ? (
        <>
          <p>{bin ? "What you delete waits here, to be brought back." : "The filters may be hiding it."}</p>
          <Button tone="primary" onClick={onClear}>
            Clear the filters
          </Button>
        </>
      ) : (
        <>
          <p>
            {rules && `Only those that can fight under ${rules} are listed. `}Paste a stat block, drop a file
            here, or write your own.
          </p>
          {rules && words && (
            <Button onClick={() => (searchState.filter.value = { rules: "any" })}>
              Look under other rules
            </Button>
          )}
          {wanted && (
            <Button icon={Download} onClick={getSrd}>
              Look in the SRD
            </Button>
          )}
          <Button icon={FileUp} onClick={() => goTo({ at: "import" })}>
            Paste or open a file
          </Button>
          <Button icon={Plus} onClick={() => goTo({ at: "edit", id: null, name: words })}>
            Write it yourself
          </Button>
        </>
      )}
    </Empty>
  );
}
