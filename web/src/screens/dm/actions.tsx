/** What the DM does to the selection. The buttons, the keys and the help all read this list. */
import { Backpack, Copy, Dices, Eye, Flame, HeartCrack, type IconNode, Pencil, Tag, Trash2 } from "lucide";
import type { CombatantView } from "../../generated/protocol";
import { ConditionForm } from "../../shared/fight/ConditionForm";
import { changeHitPoints } from "../../shared/fight/HitPoints";
import { send } from "../../shared/net/outbox";
import { openDialog } from "../../shared/ui/Dialog";
import { CheckForm } from "./dialogs/CheckForm";
import { CopyForm } from "./dialogs/CopyForm";
import { EditForm } from "./dialogs/EditForm";
import { EquipForm } from "./dialogs/EquipForm";
import { SavesForm } from "./dialogs/SavesForm";

export interface Action {
  key: string;
  about: string;
  icon: IconNode;
  label(rows: CombatantView[]): string;
  run(ids: string[], rows: CombatantView[]): void;
  /** Whether the action takes only one combatant. */
  single?: boolean;
}

const allHidden = (rows: CombatantView[]) => rows.every((row) => row.hidden);

export const ACTIONS: Action[] = [
  {
    key: "D",
    about: "Damage",
    icon: HeartCrack,
    label: () => "Damage, heal",
    run: (ids) => changeHitPoints(ids),
  },
  {
    key: "C",
    about: "Add a condition",
    icon: Tag,
    label: () => "Condition",
    run: (ids) => openDialog(<ConditionForm targets={ids} />),
  },
  {
    key: "S",
    about: "Call for saves",
    icon: Flame,
    label: () => "Saves",
    run: (ids) => openDialog(<SavesForm targets={ids} />),
  },
  {
    key: "J",
    about: "Ask for an ability check",
    icon: Dices,
    label: () => "Check",
    run: (ids) => openDialog(<CheckForm targets={ids} />),
  },
  {
    key: "V",
    about: "Hide or reveal",
    icon: Eye,
    label: (rows) => (allHidden(rows) ? "Reveal" : "Hide"),
    run: (ids, rows) => send({ type: allHidden(rows) ? "reveal" : "hide", targets: ids }),
  },
  {
    key: "E",
    about: "Edit",
    icon: Pencil,
    label: () => "Edit",
    single: true,
    run: ([id = ""]) => openDialog(<EditForm id={id} />),
  },
  {
    key: "Q",
    about: "Equip from the armoury",
    icon: Backpack,
    label: () => "Equip",
    single: true,
    run: (_, [row]) => row && openDialog(<EquipForm row={row} />),
  },
  {
    key: "Y",
    about: "Add copies",
    icon: Copy,
    label: () => "Copy",
    single: true,
    run: (_, [row]) => row && openDialog(<CopyForm row={row} />),
  },
  {
    key: "Delete",
    about: "Remove from the fight",
    icon: Trash2,
    label: () => "Remove",
    run: (ids) => send({ type: "remove", targets: ids }),
  },
];

export function actionsFor(rows: CombatantView[]): Action[] {
  return rows.length ? ACTIONS.filter((action) => !action.single || rows.length === 1) : [];
}
