/** Getting a character from a sheet, a class or the ready-made ones, and checking it. The server makes it. */
import { useSignal } from "@preact/signals";
import { FileUp } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import type { CharacterChoices, CharacterDraft, DraftCharacter } from "../../generated/protocol";
import { titled } from "../base/words";
import { ask, atTable, attempted } from "../net/http";
import { useFetched } from "../net/useLoaded";
import { Button } from "../ui/Button";
import { FileButton } from "../ui/FileButton";
import { Form, Section, Select, TextField } from "../ui/fields";
import { Changes, Preview } from "./Preview";

/** A draft, with what it was made from unless that was a file. */
export interface Picked {
  draft: CharacterDraft;
  source?: DraftCharacter;
}

interface Props {
  /** The character whose new sheet this is. */
  replaces?: string;
  ruleset?: string;
  /** What to start from: a file to read, or an earlier pick. */
  start?: File | Picked;
  action(draft: CharacterDraft): string;
  onDone(picked: Picked): unknown;
}

function query(values: Record<string, string | undefined>): string {
  return `?${new URLSearchParams(Object.entries(values).filter(([, value]) => value) as string[][])}`;
}

function Sources(props: {
  choices: CharacterChoices;
  onFile(file: File): void;
  onPick(source: DraftCharacter): void;
}) {
  const { classes, ready_made, takes_sheets } = props.choices;
  const ready = ready_made.length > 0 && (
    <Section title="Ready to play">
      <ul class="stack tight">
        {ready_made.map(({ id, name, about }) => (
          <li key={id}>
            <button type="button" class="target ready" onClick={() => props.onPick({ ready_made: id })}>
              <strong>{name}</strong> <small>{about}</small>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
  return (
    <>
      {!classes.length && ready}
      <Section title="From a sheet">
        <FileButton
          icon={FileUp}
          tone={classes.length ? "primary" : undefined}
          field="Character sheet"
          onFiles={([file]) => props.onFile(file)}
        >
          Choose the file
        </FileButton>
        <p class="hint">
          {takes_sheets
            ? "D&D Beyond's PDF or JSON, an official fillable PDF, or a Foundry actor."
            : "A character in Roundkeeper's own format."}
        </p>
      </Section>
      {classes.length > 0 && (
        <Section title="Or pick a class">
          <div class="callings">
            {classes.map((name) => (
              <Button key={name} onClick={() => props.onPick({ class_name: name })}>
                {titled(name)}
              </Button>
            ))}
          </div>
        </Section>
      )}
      {classes.length > 0 && ready}
    </>
  );
}

export function Picker({ replaces, ruleset, start, action, onDone }: Props) {
  const { data: choices, failure } = useFetched<CharacterChoices>(
    atTable(`characters/choices${query({ ruleset })}`),
  );
  const picked = useSignal(start instanceof File ? undefined : start);
  const name = useSignal(picked.value?.draft.block.name ?? "");
  const level = useSignal(picked.value?.source?.level ?? 1);
  const speciesOf = (one?: Picked) => `${one?.draft.creature.species ?? ""}`;
  const species = useSignal(speciesOf(picked.value));
  const reading = useSignal(false);
  const title = useRef<HTMLParagraphElement>(null);
  const latest = useRef<Promise<unknown> | null>(null);

  /** Only the answer to the latest request is shown. */
  async function load(work: () => Promise<CharacterDraft>, source?: DraftCharacter): Promise<boolean> {
    const [before, typed] = [picked.value, name.value];
    const request = attempted(work);
    latest.current = request;
    const draft = await request;
    if (latest.current !== request) return false;
    if (draft) picked.value = { draft, source };
    if (draft && (!before || name.value === typed)) name.value = draft.block.name;
    level.value = picked.value?.source?.level ?? 1;
    species.value = speciesOf(picked.value);
    return !!draft;
  }

  async function read(file: File) {
    reading.value = true;
    await load(() => ask("POST", atTable(`characters/previews${query({ ruleset, replaces })}`), file));
    reading.value = false;
  }

  function make(source: DraftCharacter, warnings?: readonly string[]) {
    const body = { ...source, ruleset: picked.value?.draft.ruleset ?? choices?.ruleset, replaces };
    const made = () => ask<CharacterDraft>("POST", atTable("characters/drafts"), body);
    return load(async () => ({ ...(await made()), warnings }), source);
  }

  useEffect(() => void (start instanceof File && read(start)), []);

  // The list that was tapped may have been scrolled, and the preview is read from its top.
  useEffect(() => title.current?.scrollIntoView({ block: "nearest" }), [!picked.value || reading.value]);

  if (reading.value) return <p role="status">Reading the sheet…</p>;
  if (!picked.value) {
    if (!choices) return <p class={failure ? "warning" : "hint"}>{failure?.message ?? "Opening…"}</p>;
    return (
      <div class="picker stack">
        <Sources choices={choices} onFile={read} onPick={make} />
      </div>
    );
  }
  const { draft, source = { creature: draft.creature } } = picked.value;
  // An earlier choice may not be answered yet, so each request holds all of them.
  const chosen = () => source.class_name && { level: level.value, species: species.value };
  const again = () => make({ ...source, ...chosen(), name: name.value.trim() || undefined }, draft.warnings);

  function setLevel(to: string) {
    level.value = Number(to);
    again();
  }

  function setSpecies(to: string) {
    species.value = to;
    again();
  }

  async function submit() {
    await latest.current;
    const isRenamed = name.value.trim() !== picked.value?.draft.block.name;
    // A name that turns out to be another character's must be seen before it replaces that one.
    if (isRenamed && (!(await again()) || picked.value?.draft.replaces)) return;
    if (picked.value) await onDone(picked.value);
  }

  const levels = Array.from({ length: choices?.levels ?? level.value }, (_, at) => `${at + 1}`);
  return (
    <div class="picker">
      <Form onSubmit={submit}>
        <p ref={title} class="draft-title">
          <strong>{name.value.trim() || draft.block.name}</strong> {draft.calling}
        </p>
        <div class="draft-fields">
          {!replaces && <TextField label="Name" value={name} required />}
          {source.class_name && (
            <Select
              label="Level"
              value={`${level.value}`}
              choices={levels.map((one) => [one, one])}
              onChange={setLevel}
            />
          )}
        </div>
        {source.class_name && choices && (
          <Select
            label="Species"
            value={species.value}
            choices={choices.species.map((one) => [one, one])}
            onChange={setSpecies}
          />
        )}
        {draft.replaces && !replaces && (
          <p class="warning" role="alert">
            {draft.replaces} is at this table already, and would get this sheet. For another character, change
            the name.
          </p>
        )}
        {draft.changes && <Changes changes={draft.changes} />}
        <Preview draft={draft} />
        <div class="row draft-foot">
          <Button onClick={() => (picked.value = undefined)}>Back</Button>
          <Button submit tone="primary" class="grow">
            {action(draft)}
          </Button>
        </div>
      </Form>
    </div>
  );
}

/** What both the DM and a player send. */
export function bodyOf({ ruleset, creature, replaces, warnings }: CharacterDraft, key: string) {
  return { key, ruleset, creature, replaces, warnings };
}
