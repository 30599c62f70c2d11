import { CircleCheck, Download, RefreshCw, WifiOff } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SrdEdition, SrdFailed } from "../../../generated/protocol";
import { Button } from "../../../shared/ui/Button";
import { Icon } from "../../../shared/ui/Icon";
import { ChooseFiles } from "./ChooseFiles";
import { back, goTo } from "./navigation";
import { download, fetchSrd, useSrd } from "./srd";

function Edition({ edition, busy }: { edition: SrdEdition; busy: boolean }) {
  const { id, source, about, creatures, in_library, attribution, has_texts } = edition;
  return (
    <li class="edition stack tight">
      <div class="row spread">
        <div class="about-item">
          <h3>{source}</h3>
          <small>
            {about}{" "}
            {in_library === creatures
              ? `All ${creatures} are`
              : `${in_library || "None"} of the ${creatures} ${in_library === 1 ? "is" : "are"}`}{" "}
            in your library. Its spells' texts are {has_texts ? "here" : "missing"}.
          </small>
        </div>
        {in_library > 0 && (
          <Button label={`Browse ${source}`} onClick={() => goTo({ at: "search", source })}>
            Browse
          </Button>
        )}
        {!has_texts && (
          <Button
            label={`Get the texts of ${source}`}
            disabled={busy}
            onClick={() => fetchSrd({ editions: [id], texts_only: true })}
          >
            Get the texts
          </Button>
        )}
        {in_library < creatures && (
          <Button
            icon={Download}
            label={`Get ${source}`}
            disabled={busy}
            onClick={() => fetchSrd({ editions: [id] })}
          >
            Get
          </Button>
        )}
      </div>
      <p class="credit">{attribution}</p>
    </li>
  );
}

function Failed({ failure, editions }: { failure: SrdFailed; editions: readonly SrdEdition[] }) {
  const files = editions.flatMap((edition) => [
    ...(edition.downloaded ? [] : edition.files),
    ...(edition.has_texts ? [] : [edition.texts]),
  ]);
  return (
    <div class="warnings stack tight" role="alert">
      <strong>
        <Icon of={WifiOff} /> {failure.code === "offline" ? "No network" : "The download failed"}
      </strong>
      <p>{failure.message}</p>
      {files.length > 0 && (
        <>
          <p>The files, to save on a computer that has a network:</p>
          <ul>
            {files.map(({ name, url }) => (
              <li key={name}>
                <a href={url} target="_blank" rel="noreferrer">
                  {name}
                </a>
              </li>
            ))}
          </ul>
        </>
      )}
      <div class="row">
        <ChooseFiles tone="primary">Open a file</ChooseFiles>
        <Button icon={RefreshCw} onClick={() => fetchSrd()}>
          Try again
        </Button>
      </div>
    </div>
  );
}

export function SrdPane() {
  const { editions } = useSrd();
  const box = useRef<HTMLDivElement>(null);
  const now = download.value;
  useLayoutEffect(() => box.current?.querySelector<HTMLElement>(".primary")?.focus(), [now?.type]);
  return (
    <div ref={box} class="spread-open single">
      <div class="srd stack">
        <p>
          The System Reference Document holds the fifth edition's free creatures, and its spells' texts. The
          creatures join fights under those rules and, once here, need no network.
        </p>
        {now?.type === "progress" && (
          <label class="stack tight">
            <strong>{now.text}</strong>
            <progress value={now.done} />
          </label>
        )}
        {now?.type === "done" && (
          <div class="notice done" role="status">
            <Icon of={CircleCheck} />
            <p class="grow">{now.text}</p>
            <Button tone="primary" onClick={back}>
              Search them
            </Button>
          </div>
        )}
        {now?.type === "failed" && <Failed failure={now} editions={editions} />}
        <ul class="stack">
          {editions.map((edition) => (
            <Edition key={edition.id} edition={edition} busy={now?.type === "progress"} />
          ))}
        </ul>
      </div>
    </div>
  );
}
