/** Shares the combatants out among as many cards as a room can read, so that everyone is on one. */
import type { CombatantView } from "../../generated/protocol";
import { titled } from "../../shared/base/words";
import { groupedBy, stemOf } from "../../shared/fight/alike";

/** In places. */
const MOST_APART = 18;
const MOST_CARDS = 48;
/** A card of this many takes two places, and so, in a crowd, does a name of this many letters. */
const LARGE = 5;
const LONG = 25;
const CROWD = 7;
/** The most places that one, two and three columns hold. */
const COLUMNS = [9, 18, 30];

export interface Card {
  name: string;
  rows: [CombatantView, ...CombatantView[]];
  places: number;
}

/** A group stands where the first of it does. Players always have cards of their own. */
function grouped(rows: readonly CombatantView[], nameOf: (row: CombatantView) => string): Card[] {
  const groups = groupedBy(rows, (row) => (row.side === "players" ? row.id : `${row.side} ${nameOf(row)}`));
  return groups.map((group) => ({
    name: group.length > 1 ? nameOf(group[0]) : group[0].name,
    rows: group,
    places: group.length >= LARGE || (rows.length >= CROWD && group[0].name.length >= LONG) ? 2 : 1,
  }));
}

function cardsOf(rows: readonly CombatantView[]): Card[] {
  const apart = grouped(rows, ({ id }) => id);
  if (placesOf(apart) <= MOST_APART) return apart;
  const byKind = grouped(rows, ({ name }) => stemOf(name));
  return byKind.length <= MOST_CARDS ? byKind : grouped(rows, ({ side }) => titled(side));
}

const placesOf = (cards: readonly Card[]) => cards.reduce((sum, { places }) => sum + places, 0);

function inColumns(cards: readonly Card[], depth: number): Card[][] {
  const columns: Card[][] = [];
  for (const card of cards) {
    const last = columns[columns.length - 1];
    if (last && placesOf(last) + card.places <= depth) last.push(card);
    else columns.push([card]);
  }
  return columns;
}

/** The places that a column has to spare go to its largest group. */
function filled(column: Card[], depth: number): Card[] {
  const [largest] = column
    .filter(({ rows }) => rows.length > 1)
    .sort((a, b) => b.rows.length - a.rows.length);
  const spare = depth - placesOf(column);
  return column.map((card) => (card === largest ? { ...card, places: card.places + spare } : card));
}

/** The cards run down `columns` columns, each `depth` places deep. */
export function layoutOf(rows: readonly CombatantView[]) {
  const cards = cardsOf(rows);
  const places = placesOf(cards);
  const columns = 1 + COLUMNS.filter((most) => places > most).length;
  let depth = Math.max(2, Math.ceil(places / columns));
  while (inColumns(cards, depth).length > columns) depth += 1;
  return { cards: inColumns(cards, depth).flatMap((column) => filled(column, depth)), columns, depth };
}

export type Layout = ReturnType<typeof layoutOf>;
