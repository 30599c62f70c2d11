/** An attack between the choice of its weapon and the choice of its targets. */
import { computed, signal } from "@preact/signals";
import type { AttackButton, DeclareAttack, Row } from "../generated/protocol";
import { send } from "../net/outbox";
import { inTab } from "../net/storage";
import { encounter, rowOf, view } from "../net/store";
import { toggled, wholeNumber } from "../ui/words";
import { needsOtherKind } from "./ammunition";
import { type Edge, NO_EDGE } from "./Edges";

export type Cover = NonNullable<DeclareAttack["cover"]>;

/** `cover` and `distance` are absent until they are touched; the pair's last ones then apply. */
interface Aim {
  encounter: string | null;
  actor: string;
  weapon: string;
  picked: string[];
  edge: Edge;
  cover?: Cover;
  distance?: string;
  bonus: string;
  ammo: string;
  dice: "" | "auto" | "manual";
  /** Switches of the command, by name. */
  flags: Record<string, boolean>;
}

interface Ground {
  cover: Cover;
  distance: number | null;
}

const aim = signal<Aim | null>(null);
const grounds = signal(inTab.read<Record<string, Ground>>("grounds", {}));
const lastAttacks = signal<Record<string, DeclareAttack>>({});

/** The weapon as the chosen ammunition makes it. */
function withAmmo(actor: Row, weapon: AttackButton, ammo: string): AttackButton {
  const kind = weapon.ammunition.find(({ value }) => value === ammo);
  if (!kind) return weapon;
  const blocked = needsOtherKind(actor, weapon) ? "" : weapon.blocked;
  const bursts = kind.targets === "foes" && weapon.targets !== "foes";
  const { targets, target_optional } = kind;
  const loaded = { ...weapon, blocked, targets, target_optional };
  return bursts ? { ...loaded, kind: "save", modifiable: false } : loaded;
}

export const aiming = computed(() => {
  const options = aim.value;
  const actor = options?.encounter === encounter.value ? rowOf(options?.actor) : undefined;
  const weapon = actor?.attacks.find((attack) => attack.name === options?.weapon);
  return options && actor && weapon
    ? { options, actor, weapon: withAmmo(actor, weapon, options.ammo) }
    : null;
});
export type Aiming = NonNullable<typeof aiming.value>;

/** Whether anything was set that the weapon's own figures do not allow for. */
export function isAdjusted({ options: { edge, cover, distance, bonus, ammo, flags } }: Aiming): boolean {
  return [...Object.values({ ...edge, ...flags }), cover, distance, bonus.trim(), ammo].some(Boolean);
}

/** Whether it is one attack roll at one target, and so has odds. */
export function isRolled({ weapon }: Aiming): boolean {
  return weapon.kind === "attack" && weapon.targets === "foe";
}

export function isOffTurn(row: Row): boolean {
  const turn = view.value?.turn;
  return turn?.phase === "running" && !turn.acting.includes(row.id);
}

export function takeAim(actor: Row, weapon: AttackButton, picked: string[] = []): void {
  aim.value = {
    encounter: encounter.value,
    actor: actor.id,
    weapon: weapon.name,
    picked,
    edge: NO_EDGE,
    bonus: "",
    ammo: "",
    dice: "",
    flags: { opportunity: weapon.off_turn === "opportunity" && isOffTurn(actor) },
  };
}

export function adjustAim(change: Partial<Aim>): void {
  if (aim.value) aim.value = { ...aim.value, ...change };
}

/** What was set for an attack roll must not follow it, unseen, into an area. */
export function chooseAmmo(ammo: string): void {
  const before = aiming.value?.weapon.kind;
  adjustAim({ ammo });
  if (aiming.value?.weapon.kind !== before) adjustAim({ edge: NO_EDGE, bonus: "", picked: [] });
}

export function lowerAim(): void {
  aim.value = null;
}

// A bow's distance must not follow its archer into a sword blow, so only ranged weapons share one.
function pairKey({ actor, weapon }: Aiming, target: string): string {
  return [encounter.value, actor.id, target, weapon.long_range === null ? weapon.name : ""].join("|");
}

export function groundFor(now: Aiming, target: string): Ground {
  const { cover, distance } = now.options;
  const last = grounds.value[pairKey(now, target)];
  return {
    cover: cover ?? last?.cover ?? "",
    distance: distance === undefined ? (last?.distance ?? null) : wholeNumber(distance),
  };
}

export function isLongRange({ long_range }: AttackButton, distance: number | null): boolean {
  return long_range !== null && distance !== null && distance > long_range;
}

export function declaration(now: Aiming, targets: string[]): DeclareAttack {
  const { options, actor, weapon } = now;
  // Several targets have no one pair, and get only what was said this time.
  const only = targets.length === 1 && weapon.targets !== "foes" ? targets[0] : "";
  return {
    type: "attack",
    actor: actor.id,
    weapon: weapon.name,
    targets,
    ...options.edge,
    bonus: options.bonus.trim(),
    ammo: options.ammo || null,
    dice: options.dice || null,
    ...groundFor(now, only ?? ""),
    ...options.flags,
  };
}

// An attack is repeated only within its turn: advantage and the like do not outlast that.
function turnKey(actor: Row): string {
  const turn = view.value?.turn;
  return [encounter.value, turn?.round, turn?.name, actor.id].join("|");
}

export function declare(now: Aiming, targets: string[]): void {
  const command = declaration(now, targets);
  const key = turnKey(now.actor);
  const pairs = targets.map((target) => [pairKey(now, target), groundFor(now, target)]);
  const plain = !now.weapon.flags.some(({ value, repeats }) => !repeats && now.options.flags[value]);
  send(command, {
    taken() {
      if (aim.value?.actor === command.actor && aim.value?.weapon === command.weapon) lowerAim();
      lastAttacks.value = plain ? { [key]: command } : {};
      grounds.value = { ...grounds.value, ...Object.fromEntries(pairs) };
      inTab.write("grounds", grounds.value);
    },
  });
}

/** Attacks this target; or, for an area, adds it to the targets or takes it out. */
export function pickTarget(now: Aiming, target: string): void {
  if (now.weapon.targets !== "foes") declare(now, [target]);
  else adjustAim({ picked: toggled(now.options.picked, target) });
}

export function repeatable(actor: Row): DeclareAttack | undefined {
  const command = lastAttacks.value[turnKey(actor)];
  const weapon = actor.attacks.find(({ name }) => name === command?.weapon);
  // An empty one is still offered, since the refusal offers to reload it.
  if (weapon?.blocked && weapon.reload === "no" && !command?.ammo) return undefined;
  return command?.targets?.every((id) => rowOf(id)?.defeated === false) ? command : undefined;
}
