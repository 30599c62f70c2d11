/** An attack, a spell or a feature, between its being chosen and the choice of its targets. */
import { computed, signal } from "@preact/signals";
import type {
  AttackButton,
  CastSpell,
  CombatantView,
  DeclareAttack,
  EntryButton,
  MakeMove,
} from "../../generated/protocol";
import { inTab } from "../base/storage";
import { toggled, wholeNumber } from "../base/words";
import { send } from "../net/outbox";
import { encounter, rowOf, view } from "../net/store";
import { type Advantage, NO_ADVANTAGE } from "./AdvantageControls";
import { needsOtherKind } from "./ammunition";
import {
  asWeapon,
  choiceFields,
  chosenUse,
  type EntryChoices,
  hasChoices,
  standardFor,
  targetsOf,
  USUAL,
} from "./entries";
import { noteCast } from "./favourites";

export type UseCommand = DeclareAttack | CastSpell | MakeMove;

export type Cover = NonNullable<DeclareAttack["cover"]>;

/** Until `cover` and `distance` are set, the last ones for that attacker and target apply. */
interface Aim extends EntryChoices {
  encounter: string | null;
  actor: string;
  command: UseCommand["type"];
  weapon: string;
  /** A target is listed once for each dart that it is given. */
  picked: string[];
  said: string[];
  edge: Advantage;
  cover?: Cover;
  distance?: string;
  bonus: string;
  ammo: string;
  dice: "" | "auto" | "manual";
  /** Switches of the command, by name. */
  flags: Record<string, boolean>;
}

interface Position {
  cover: Cover;
  distance: number | null;
}

const aim = signal<Aim | null>(null);
const positions = signal(inTab.read<Record<string, Position>>("grounds", {}));
const lastAttacks = signal<Record<string, DeclareAttack>>({});

/** The weapon as the chosen ammunition makes it. */
function withAmmo(actor: CombatantView, weapon: AttackButton, ammo: string): AttackButton {
  const kind = weapon.ammunition.find(({ value }) => value === ammo);
  if (!kind) return weapon;
  const blocked = needsOtherKind(actor, weapon) ? "" : weapon.blocked;
  const bursts = kind.targets === "foes" && weapon.targets !== "foes";
  const { targets, target_optional } = kind;
  const loaded = { ...weapon, blocked, targets, target_optional };
  return bursts ? { ...loaded, kind: "save", modifiable: false } : loaded;
}

function entriesFor(actor: CombatantView, command: Aim["command"]): readonly EntryButton[] {
  const own = command === "cast" ? actor.spells : [...actor.granted, ...actor.features];
  return [...actor.riders, ...own, ...standardFor(actor)].filter((one) => one.command === command);
}

/** `use` is there for a spell, a feature, and an attack that has choices. */
function aimed(actor: CombatantView, options: Aim) {
  const isChosen = ({ name }: { name: string }) => name === options.weapon;
  const attack = options.command === "attack" ? actor.attacks.find(isChosen) : undefined;
  const entry = attack ? attack.entry : entriesFor(actor, options.command).find(isChosen);
  const chosen = entry ? chosenUse(actor, entry, options) : undefined;
  const more = actor.switches.filter(
    ({ value, more_targets }) => more_targets && options.said.includes(value),
  );
  const use = chosen && { ...chosen, most: chosen.most + more.length };
  const own = attack && use ? { ...attack, kind: use.usage.kind, targets: targetsOf(use) } : attack;
  const weapon = own ? withAmmo(actor, own, options.ammo) : use && asWeapon(actor, use);
  // A lower slot may take fewer targets than were picked.
  const most = use && weapon?.targets === targetsOf(use) ? use.most : Infinity;
  const picked = (use && use.times > 1 ? options.picked : [...new Set(options.picked)]).slice(0, most);
  return weapon ? { options: { ...options, picked }, actor, weapon, use, most } : null;
}

export const aiming = computed(() => {
  const options = aim.value;
  const actor = options?.encounter === encounter.value ? rowOf(options?.actor) : undefined;
  return options && actor ? aimed(actor, options) : null;
});
export type Aiming = NonNullable<typeof aiming.value>;

/** Whether an option was set that the weapon's usual figures do not include. */
export function isAdjusted({ options }: Aiming): boolean {
  const { edge, cover, distance, bonus, ammo, flags, said, option, amount } = options;
  const set = [...Object.values({ ...edge, ...flags }), cover, distance, bonus.trim(), ammo];
  return [...set, ...said, option, amount].some(Boolean);
}

/** Whether each target meets one roll, and so has odds. */
export function isRolled({ weapon, use }: Aiming): boolean {
  if (use) return weapon.targets !== "none" && (weapon.kind === "attack" || weapon.kind === "save");
  return weapon.kind === "attack" && weapon.targets === "foe";
}

/** Whether the targets share several darts or rays. */
export function isShared({ use }: Aiming): boolean {
  return !!use && use.times > 1;
}

export function isOffTurn(row: CombatantView): boolean {
  const turn = view.value?.turn;
  return turn?.phase === "running" && !turn.acting.includes(row.id);
}

function plainAim(actor: CombatantView, command: Aim["command"], weapon: string, picked: string[]): Aim {
  return {
    ...USUAL,
    encounter: encounter.value,
    actor: actor.id,
    command,
    weapon,
    picked,
    said: [],
    edge: NO_ADVANTAGE,
    bonus: "",
    ammo: "",
    dice: "",
    flags: {},
  };
}

export function takeAim(actor: CombatantView, weapon: AttackButton, picked: string[] = []): void {
  const flags = { opportunity: weapon.off_turn === "opportunity" && isOffTurn(actor) };
  const others = picked.filter((id) => id !== actor.id);
  aim.value = { ...plainAim(actor, "attack", weapon.name, others), flags };
}

/** Those who are `selected` become the first targets of an area. */
export function aimEntry(actor: CombatantView, entry: EntryButton, selected: string[] = []): void {
  const isArea = chosenUse(actor, entry, USUAL).most === Infinity;
  aim.value = plainAim(
    actor,
    entry.command,
    entry.name,
    isArea ? selected.filter((id) => id !== actor.id) : [],
  );
}

export function sendAsUsual(actor: CombatantView, entry: EntryButton): void {
  const now = aimed(actor, plainAim(actor, entry.command, entry.name, []));
  if (now) declare(now, []);
}

/** A feature that needs no target and offers no choice is used at once. */
export function beginEntry(actor: CombatantView, entry: EntryButton, selected: string[] = []): void {
  const isPlain =
    entry.command === "do" && !hasChoices(actor, entry) && entry.usages?.[0]?.affects === "self";
  if (isPlain) sendAsUsual(actor, entry);
  else aimEntry(actor, entry, selected);
}

export function adjustAim(change: Partial<Aim>): void {
  if (aim.value) aim.value = { ...aim.value, ...change };
}

/** Ammunition can turn an attack into an area, which must not keep the roll's hidden options. */
export function chooseAmmo(ammo: string): void {
  const before = aiming.value?.weapon.kind;
  adjustAim({ ammo });
  if (aiming.value?.weapon.kind !== before) adjustAim({ edge: NO_ADVANTAGE, bonus: "", picked: [] });
}

export function cancelAim(): void {
  aim.value = null;
}

// Only ranged weapons share a remembered distance, so that a bow's range is not applied to a sword.
function pairKey({ actor, weapon }: Aiming, target: string): string {
  return [encounter.value, actor.id, target, weapon.long_range === null ? weapon.name : ""].join("|");
}

export function positionFor(now: Aiming, target: string): Position {
  const { cover, distance } = now.options;
  const last = positions.value[pairKey(now, target)];
  return {
    cover: cover ?? last?.cover ?? "",
    distance: distance === undefined ? (last?.distance ?? null) : wholeNumber(distance),
  };
}

export function isLongRange({ long_range }: AttackButton, distance: number | null): boolean {
  return long_range !== null && distance !== null && distance > long_range;
}

export function naming(type: UseCommand["type"], name: string): UseCommand {
  return type === "attack"
    ? { type, weapon: name }
    : type === "cast"
      ? { type, spell: name }
      : { type, move: name };
}

/** Those of the `targets` whom a choice such as Careful Spell was given for. */
export function chosenFor(words: string, targets: string[]): string[] {
  return words.split(":").filter((id) => targets.includes(id));
}

/** A choice keeps only those who are still targets. With none, a `preview` leaves it out. */
function saidFor({ actor, options }: Aiming, targets: string[], preview: boolean): string[] {
  return options.said.flatMap((words) => {
    const [value] = words.split(":");
    if (!actor.switches.some((one) => one.value === value && one.targets)) return [words];
    const chosen = chosenFor(words, targets);
    return preview && !chosen.length ? [] : [[value, ...chosen].join(":")];
  });
}

export function declaration(now: Aiming, targets: string[], preview = false): UseCommand {
  const { options, actor, weapon, use } = now;
  // Cover and distance are remembered per target, so several targets get only what was set this time.
  const only = targets.length === 1 && weapon.targets !== "foes" ? targets[0] : "";
  return {
    ...naming(options.command, weapon.name),
    actor: actor.id,
    targets,
    ...(use && choiceFields(use)),
    ...(options.said.length > 0 && { said: saidFor(now, targets, preview) }),
    ...options.edge,
    bonus: options.bonus.trim(),
    ammo: options.ammo || null,
    dice: options.dice || null,
    ...positionFor(now, only ?? ""),
    ...options.flags,
  };
}

// An attack can be repeated only within its turn, because advantage and bonuses end with the turn.
function turnKey(actor: CombatantView): string {
  const turn = view.value?.turn;
  return [encounter.value, turn?.round, turn?.name, actor.id].join("|");
}

export function declare(now: Aiming, targets: string[]): void {
  const command = declaration(now, targets);
  const key = turnKey(now.actor);
  const pairs = targets.map((target) => [pairKey(now, target), positionFor(now, target)]);
  const plain = !now.weapon.flags.some(({ value, repeats }) => !repeats && now.options.flags[value]);
  send(command, {
    taken() {
      if (aim.value?.actor === now.actor.id && aim.value.weapon === now.weapon.name) cancelAim();
      if (command.type === "attack") lastAttacks.value = plain ? { [key]: command } : {};
      if (command.type === "cast") noteCast(now.actor, command.spell);
      positions.value = { ...positions.value, ...Object.fromEntries(pairs) };
      inTab.write("grounds", positions.value);
    },
  });
}

/** Attacks this target; or gives it one more dart; or, among several, adds it or takes it out. */
export function pickTarget(now: Aiming, target: string): void {
  const { picked } = now.options;
  if (now.weapon.targets !== "foes") declare(now, [target]);
  else if (!isShared(now) && picked.includes(target)) adjustAim({ picked: toggled(picked, target) });
  else if (picked.length < now.most) adjustAim({ picked: [...picked, target] });
}

export function takeDartBack({ options: { picked } }: Aiming, target: string): void {
  adjustAim({ picked: picked.filter((_, at) => at !== picked.lastIndexOf(target)) });
}

/** One target takes all the darts. Among several, each dart must have been given. */
export function dartsToGive(now: Aiming): number {
  const { picked } = now.options;
  return isShared(now) && new Set(picked).size > 1 ? Math.max(0, (now.use?.times ?? 0) - picked.length) : 0;
}

export function repeatable(actor: CombatantView): DeclareAttack | undefined {
  const command = lastAttacks.value[turnKey(actor)];
  const weapon = actor.attacks.find(({ name }) => name === command?.weapon);
  // An empty weapon that can be reloaded is still offered, since the refusal offers the reload.
  if (weapon?.blocked && weapon.reload === "no" && !command?.ammo) return undefined;
  return command?.targets?.every((id) => rowOf(id)?.defeated === false) ? command : undefined;
}
