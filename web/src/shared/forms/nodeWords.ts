/** How a form presents nodes: each kind's title, its usual fields, and what a new one starts as. */
// biome-ignore-all lint/suspicious/noThenProperty: `then` is a field of the stored format
import type { Control, FieldView } from "../../generated/protocol";
import { type Document, isFilled } from "./document";

const DAMAGE = { kind: "damage", dice: "1d6" };

/** What a list of nodes offers to add. Any other kind is reached through a node's Kind. */
export const STARTS: readonly (readonly [label: string, node: Document])[] = [
  ["Attack roll", { kind: "attack", then: [DAMAGE] }],
  ["Saving throw", { kind: "save", ability: "dexterity", then: [DAMAGE] }],
  ["Damage", DAMAGE],
  ["Condition", { kind: "effect" }],
  ["Healing", { kind: "heal", dice: "1d8" }],
  ["Temporary hit points", { kind: "temp-hit-points", dice: "5" }],
  ["Bonus or penalty", { kind: "effect", bonuses: [{ amount: "1", to: ["attack"] }] }],
  ["Something else", { kind: "remark" }],
];

/** The words for choices whose stored names do not speak for themselves. */
export const TITLES: Record<string, Record<string, string>> = {
  kind: {
    attack: "Attack roll",
    save: "Saving throw",
    check: "Ability check",
    heal: "Healing",
    "temp-hit-points": "Temporary hit points",
    effect: "Condition or effect",
    end: "End a condition",
    restore: "Give back uses",
    overcome: "Pool of hit points",
    roll: "Plain roll",
    remark: "Note in the log",
    counter: "Stop a spell",
  },
  duration: {
    "target start": "Until the target's next turn",
    "target end": "To the end of the target's next turn",
    "user start": "Until the user's next turn",
    "user end": "To the end of the user's next turn",
    fight: "The whole fight",
    none: "Until it is cleared",
  },
  level: { "0": "Cantrip" },
  takes: { free: "No action", attack: "One attack" },
  affects: { foe: "Foes", friend: "Friends", any: "Anyone", self: "Only its user" },
};

const TIMES = ["1 round", "1 minute", "10 minutes", "1 hour", "8 hours", "24 hours", "until dispelled"];
export const DURATIONS = [...TIMES, ...Object.keys(TITLES.duration ?? {})];

const USUAL: Record<string, string> = {
  attack: "then",
  save: "ability half then",
  check: "ability skill then",
  damage: "dice damage_type",
  effect: "condition duration",
  end: "conditions",
  restore: "pool dice",
  overcome: "dice then",
  roll: "dice then",
  remark: "text",
  summon: "creature dice",
  transform: "creature",
};
const SHOWN_IF_FILLED = ["more", "dc", "bonuses", "otherwise", "triggers", "repeat", "on_user"];

function labelsOf(node: Document, entry: Document, isSpell: boolean): Record<string, string> {
  const more = `${entry.level}` === "0" ? "Extra at levels 5, 11 and 17" : "Extra for each higher slot";
  const after: Record<string, [string, string]> = {
    attack: ["On a hit", "On a miss"],
    save: ["On a failed save", "On a successful save"],
    check: ["On a failure", "On a success"],
  };
  const [then, otherwise] = after[`${node.kind}`] ?? ["Then", "Otherwise"];
  return { then, otherwise, ...(isSpell && { more }) };
}

/** The fields that a node's kind uses, and the names of those that are in view. */
export function nodeFields(control: Control, node: Document, entry: Document, above?: Document) {
  const used = ["kind", ...(control.variants?.[`${node.kind}`] ?? [])];
  // A creature has a level too, and its nodes are those of its attacks.
  const isSpell = isFilled(entry.level) && !("attacks" in entry);
  const labels = labelsOf(node, entry, isSpell);
  const fields = control.fields
    .filter(({ name }) => used.includes(name))
    .map((field): FieldView => {
      const choices = field.name === "duration" ? DURATIONS : field.choices;
      return { ...field, choices, label: labels[field.name] ?? field.label };
    });
  const front = [
    ...`kind ${USUAL[`${node.kind}`] ?? "dice"}`.split(" "),
    isSpell ? "more" : node.kind === "effect" ? "" : "dc",
    above?.kind === "save" ? "repeat" : "",
    ...SHOWN_IF_FILLED.filter((name) => isFilled(node[name])),
  ];
  return { fields, front: [...new Set(front)], isSpell };
}

/** The node as one of another kind, with what that kind can use of it. */
export function asKind(control: Control, node: Document, kind: string): Document {
  const kept = Object.entries(node).filter(([name]) => control.variants?.[kind]?.includes(name));
  return { kind, ...Object.fromEntries(kept) };
}
