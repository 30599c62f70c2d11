/** An attack between the choice of its weapon and the choice of its targets. */
import { computed, signal } from "@preact/signals";
import type { AttackButton, CombatantView, DeclareAttack } from "../../generated/protocol";
import { inTab } from "../base/storage";
import { toggled, wholeNumber } from "../base/words";
import { send } from "../net/outbox";
import { encounter, rowOf, view } from "../net/store";
import { type Advantage, NO_ADVANTAGE } from "./AdvantageControls";
import { needsOtherKind } from "./ammunition";

export type Cover = NonNullable<DeclareAttack["cover"]>;

/** Until `cover` and `distance` are set, the last ones for that attacker and target apply. */
interface Aim {
  encounter: string | null;
  actor: string;
  weapon: string;
  picked: string[];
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

export const aiming = computed(() => {
  const options = aim.value;
  const actor = options?.encounter === encounter.value ? rowOf(options?.actor) : undefined;
  const weapon = actor?.attacks.find((attack) => attack.name === options?.weapon);
  return options && actor && weapon
    ? { options, actor, weapon: withAmmo(actor, weapon, options.ammo) }
    : null;
});
export type Aiming = NonNullable<typeof aiming.value>;

/** Whether an option was set that the weapon's usual figures do not include. */
export function isAdjusted({ options: { edge, cover, distance, bonus, ammo, flags } }: Aiming): boolean {
  return [...Object.values({ ...edge, ...flags }), cover, distance, bonus.trim(), ammo].some(Boolean);
}

/** Whether the attack is one roll at one target, and so has odds. */
export function isRolled({ weapon }: Aiming): boolean {
  return weapon.kind === "attack" && weapon.targets === "foe";
}

export function isOffTurn(row: CombatantView): boolean {
  const turn = view.value?.turn;
  return turn?.phase === "running" && !turn.acting.includes(row.id);
}

export function takeAim(actor: CombatantView, weapon: AttackButton, picked: string[] = []): void {
  aim.value = {
    encounter: encounter.value,
    actor: actor.id,
    weapon: weapon.name,
    picked,
    edge: NO_ADVANTAGE,
    bonus: "",
    ammo: "",
    dice: "",
    flags: { opportunity: weapon.off_turn === "opportunity" && isOffTurn(actor) },
  };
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

export function declaration(now: Aiming, targets: string[]): DeclareAttack {
  const { options, actor, weapon } = now;
  // Cover and distance are remembered per target, so several targets get only what was set this time.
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
      if (aim.value?.actor === command.actor && aim.value?.weapon === command.weapon) cancelAim();
      lastAttacks.value = plain ? { [key]: command } : {};
      positions.value = { ...positions.value, ...Object.fromEntries(pairs) };
      inTab.write("grounds", positions.value);
    },
  });
}

/** Attacks this target; or, for an area, adds it to the targets or takes it out. */
export function pickTarget(now: Aiming, target: string): void {
  if (now.weapon.targets !== "foes") declare(now, [target]);
  else adjustAim({ picked: toggled(now.options.picked, target) });
}

export function repeatable(actor: CombatantView): DeclareAttack | undefined {
  const command = lastAttacks.value[turnKey(actor)];
  const weapon = actor.attacks.find(({ name }) => name === command?.weapon);
  // An empty weapon that can be reloaded is still offered, since the refusal offers the reload.
  if (weapon?.blocked && weapon.reload === "no" && !command?.ammo) return undefined;
  return command?.targets?.every((id) => rowOf(id)?.defeated === false) ? command : undefined;
}
