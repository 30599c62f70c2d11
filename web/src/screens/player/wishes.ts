/** The changes that a player is putting together for the DM. They stay on the phone until the server has them. */
import { effect, signal } from "@preact/signals";
import { onDevice } from "../../shared/base/storage";
import type { Document } from "../../shared/forms/document";
import { kindOf } from "../../shared/forms/entryDraft";
import { ask, atTable, type Failure } from "../../shared/net/http";
import { connection, token } from "../../shared/net/store";
import { tableOf } from "../../shared/net/tokens";

const RETRY_MS = 3000;
const WRITTEN_KEPT = 20;

/** `added` holds the names of the rules' spells, and whole entries. With an `id`, it is on its way. */
export interface Wish {
  added: (string | Document)[];
  removed: string[];
  id?: string;
  refusal?: string;
}

const keyOf = (what: string) => `${what}.${tableOf(token.value)}`;
const version = signal(0);

function wishes(): Record<string, Wish> {
  void version.value;
  return onDevice.read(keyOf("wishes"), inMemory);
}

/** For a browser that refuses to store anything. */
let inMemory: Record<string, Wish> = {};

export const nameOf = (item: string | Document) => (typeof item === "string" ? item : `${item.name}`);
export const wishOf = (character: string): Wish => wishes()[character] ?? { added: [], removed: [] };

export function setWish(character: string, wish: Wish | null): void {
  const { [character]: _, ...others } = wishes();
  inMemory = wish ? { ...others, [character]: wish } : others;
  onDevice.write(keyOf("wishes"), inMemory);
  version.value += 1;
}

/** What the player has written here, so that one which the DM declines can be changed and sent again. */
export const written = () => onDevice.read<Document[]>(keyOf("written"), []);

export function remember(entry: Document): void {
  const others = written().filter(({ name }) => name !== entry.name);
  onDevice.write(keyOf("written"), [entry, ...others].slice(0, WRITTEN_KEPT));
}

const underWay = new Set<string>();

async function deliver(character: string, { id = "", added, removed }: Wish) {
  const isSpell = (item: string | Document) => typeof item === "string" || kindOf(item) === "spell";
  const spells = added.filter(isSpell);
  const body = { character, spells, features: added.filter((item) => !isSpell(item)), remove: removed };
  underWay.add(id);
  const failure = await ask("POST", atTable("proposals/entries"), { key: id, ...body }).then(
    () => null,
    (error: Failure) => error,
  );
  underWay.delete(id);
  if (wishOf(character).id !== id) return;
  if (!failure) setWish(character, null);
  else if (!failure.status || failure.status >= 500 || failure.code === "too-fast")
    setTimeout(() => (version.value += 1), RETRY_MS);
  else setWish(character, { added, removed, refusal: failure.message });
}

/** Sends what waits whenever there is a connection. Returns a function that stops it. */
export function deliverWishes(): () => void {
  return effect(() => {
    if (connection.value !== "online") return;
    for (const [character, wish] of Object.entries(wishes()))
      if (wish.id && !underWay.has(wish.id)) deliver(character, wish);
  });
}
