/** The party over HTTP, which needs no fight. */
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { AnyCommand, PartyView, SubmitCharacter } from "../../../generated/protocol";
import { ask, atTable, attempted } from "../../../shared/net/http";
import { connection, table, view } from "../../../shared/net/store";
import { randomId } from "../../../shared/net/tokens";

type Versions = Record<string, number>;

export const party = signal<PartyView | null>(null);
/** The last change. Restoring `before` undoes it, as long as `after` are the latest versions. */
export const lastChange = signal<{ words: string; before: Versions; after: Versions } | null>(null);

/** One request at a time, so that changes apply in the order made and no older answer replaces a newer. */
let queue: Promise<unknown> = Promise.resolve();
/** A command whose answer was lost keeps its id, so that trying again does it once. */
let unanswered = { content: "", id: "" };

function inTurn(method: string, path: string, body?: object): Promise<PartyView> {
  const answer = queue.then(async () => (party.value = await ask<PartyView>(method, atTable(path), body)));
  queue = answer.catch(() => undefined);
  return answer;
}

export function versionsOf(shown: PartyView | null): Versions {
  return Object.fromEntries((shown?.characters ?? []).map(({ key, version }) => [key, version]));
}

async function change(work: () => Promise<PartyView>, words?: string): Promise<void> {
  await queue;
  const was = versionsOf(party.value);
  const answer = await work();
  const now = versionsOf(answer);
  const keys = Object.keys({ ...was, ...now }).filter((key) => was[key] !== now[key]);
  const pick = (versions: Versions) => Object.fromEntries(keys.map((key) => [key, versions[key] ?? 0]));
  lastChange.value = { words: words ?? (answer.lines ?? []).join(" "), before: pick(was), after: pick(now) };
}

/** Throws the refusal, for a form that shows it in place. */
export async function perform(ruleset: string, command: AnyCommand): Promise<void> {
  const content = JSON.stringify([ruleset, command]);
  const id = unanswered.content === content ? unanswered.id : randomId();
  try {
    await change(() => inTurn("POST", "party/commands", { id, ruleset, command }));
    unanswered = { content: "", id: "" };
  } catch (failure) {
    unanswered = { content, id };
    throw failure;
  }
}

/** Returns whether the command succeeded. A refusal is shown beside the control that sent it. */
export async function tryCommand(ruleset: string, command: AnyCommand): Promise<boolean> {
  return (await attempted(() => perform(ruleset, command))) !== null;
}

export function restore(versions: Versions, words: string): Promise<unknown> {
  return attempted(() => change(() => inTurn("PUT", "party/versions", { versions }), words));
}

export function bring(character: SubmitCharacter, words: string): Promise<unknown> {
  const work = () => ask("POST", atTable("characters"), character).then(() => inTurn("GET", "party"));
  return attempted(() => change(work, words));
}

/** Keeps `party` fresh while the caller is drawn. */
export function useParty(): void {
  const online = connection.value === "online";
  useLayoutEffect(() => {
    // The party is requested again when the connection returns.
    if (online) inTurn("GET", "party").catch(() => undefined);
  }, [online, JSON.stringify(table.value?.party), view.value?.position]);
  useLayoutEffect(() => {
    lastChange.value = null;
  }, []);
}
