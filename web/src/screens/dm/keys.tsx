import { isTyping, keyboardIsOnControl } from "../../shared/base/input";
import {
  adjustAim,
  aiming,
  cancelAim,
  dartsToGive,
  declare,
  repeatable,
  takeAim,
} from "../../shared/fight/aim";
import { reload } from "../../shared/fight/ammunition";
import { answer, type Prompt, sentAbout } from "../../shared/fight/answers";
import { payersOf } from "../../shared/fight/entries";
import { changeHitPoints } from "../../shared/fight/HitPoints";
import { ExtraDamage, RollDice } from "../../shared/fight/smallForms";
import { pending, send } from "../../shared/net/outbox";
import { view } from "../../shared/net/store";
import { dialog, openDialog } from "../../shared/ui/Dialog";
import { actionsFor } from "./actions";
import { AddForm } from "./dialogs/AddForm";
import { EntryFinder } from "./dialogs/EntryFinder";
import { SceneForm } from "./dialogs/SceneForm";
import { Fights } from "./fights/Fights";
import { advance, redo, togglePause, undo } from "./flow";
import { openForecast } from "./forecast/ForecastDialog";
import { Help } from "./Help";
import { openSheet } from "./library/CombatantSheet";
import { openLibrary } from "./library/Library";
import { openParty } from "./party/PartySummary";
import { currentSlot, openSlots, setOpen } from "./prompts/promptChoice";
import { answerField, attendTo, currentCard, holdKey } from "./prompts/promptKeys";
import { nudge } from "./reorder";
import { targetsOnEnter, tickSelected } from "./selection/aimed";
import { actor, select, selected, selectedIds, stepSelection } from "./selection/selection";

const NEED_NO_FIGHT = ["b", "m", "?"];

const PLAIN: Record<string, () => unknown> = {
  n: advance,
  p: togglePause,
  a: () => openDialog(<AddForm />),
  b: () => openLibrary(),
  i: () => openSheet(selected.value[0] ?? actor.value),
  o: () => openDialog(<RollDice />),
  g: () => openDialog(<SceneForm />),
  f: () => openDialog(<Fights />),
  m: openParty,
  w: openForecast,
  k() {
    const row = actor.value ?? selected.value[0];
    if (row) openDialog(<EntryFinder id={row.id} />);
  },
  "?": () => openDialog(<Help />),
  "/": () => document.getElementById("command")?.focus(),
  h: () => selectedIds.value.length && changeHitPoints(selectedIds.value, "heal"),
  t: () => selectedIds.value.length && changeHitPoints(selectedIds.value, "temp"),
  x: () => actor.value?.can_add_damage && openDialog(<ExtraDamage actor={actor.value} />),
  r() {
    const again = actor.value && repeatable(actor.value);
    if (again) send(again);
  },
  l() {
    const row = actor.value;
    const spent = row?.attacks.filter((weapon) => weapon.reload !== "no") ?? [];
    const weapon = spent.find(({ name }) => name === row?.weapon) ?? spent[0];
    if (row && weapon) reload(row, weapon);
    else if (row) send({ type: "reload", actor: row.id });
  },
};

function putAside(target: HTMLElement) {
  const within = target.closest<HTMLElement>("[data-prompt]")?.dataset.prompt;
  const slot =
    openSlots.value.find(({ prompt }) => prompt.id === within) ?? (aiming.value ? null : currentSlot.value);
  attendTo(null);
  if (slot) setOpen(slot, false);
  else if (aiming.value) cancelAim();
  else select([]);
}

const optionButton = (index: number) => currentCard()?.querySelectorAll<HTMLElement>(".option")[index];

function confirm(): boolean {
  const now = aiming.value;
  const prompt = currentSlot.value?.prompt;
  if (now) {
    const picked = targetsOnEnter(now);
    if (now.weapon.targets === "none") declare(now, []);
    else if (picked.length && !dartsToGive(now)) declare(now, picked);
  } else if (prompt && sentAbout(prompt)) {
    return true;
  } else if (prompt?.options[0]) {
    (currentCard()?.querySelector<HTMLElement>(".options .primary:enabled") ?? optionButton(0))?.click();
  } else if (prompt?.dice.length && !answerField()?.value) {
    answer(prompt, { value: "roll" });
  } else if (prompt) {
    answerField()?.focus();
  }
  return !!(now || prompt);
}

/** Returns whether the digit was handled. A digit that is meant for a question goes to its field. */
function digit(number: number): boolean {
  const prompt = currentSlot.value?.prompt;
  const option = prompt?.options[number - 1];
  const weapon = actor.value?.attacks[number - 1];
  const now = aiming.value;
  if (now?.use?.entry.level) {
    const gauge = payersOf(now.actor, now.use.entry)
      .filter(({ slot }) => slot === number)
      .pop();
    if (gauge) adjustAim({ payment: gauge.name });
    return true;
  }
  if (prompt && !prompt.options.length) {
    answerField()?.focus();
    return false;
  }
  if (prompt && option) optionButton(number - 1)?.click();
  else if (prompt || !actor.value || !weapon) return false;
  else if (weapon.reload === "needed") reload(actor.value, weapon);
  else takeAim(actor.value, weapon, weapon.targets === "foes" ? selectedIds.value : []);
  return true;
}

/** In the command bar, Enter alone and bare numbers answer the current question, as they do outside it. */
export function answerInBar(line: string): boolean {
  const prompt = currentSlot.value?.prompt;
  // With a command on its way, the question may be about to change. The server then finds the right one.
  if (!prompt || pending.value.length || !/^[\d\s,]*$/.test(line)) return false;
  const option = prompt.options.length ? optionButton(Number(line) - 1) : undefined;
  if (option) option.click();
  else if (line || prompt.dice.length) {
    // The bar itself is the cause, as for a typed command. A busy form would swallow the next Enter.
    const bar = document.getElementById("command");
    send({ type: "answer", prompt: prompt.id, value: line || "roll" }, {}, bar, (prompt as Prompt).fight);
  }
  return true;
}

function handle(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  const key = event.key.toLowerCase();
  const step = { arrowup: -1, arrowdown: 1 }[key];
  if (key === "escape") {
    putAside(target);
    return true;
  }
  if (holdKey(event)) return true;
  if (isTyping(target)) return false;
  if (step) {
    const [first] = selectedIds.value;
    if (target.closest(".log") || event.ctrlKey || event.metaKey) return false;
    if (!event.altKey) stepSelection(step, event.shiftKey);
    else if (first) nudge(first, step);
    if (event.shiftKey) tickSelected();
    return true;
  }
  if (event.repeat || event.altKey) return false;
  const chord = event.ctrlKey || event.metaKey;
  if (key === (chord ? "z" : "u")) {
    (event.shiftKey ? redo : undo)();
    return true;
  }
  if (chord) return false;
  if (key === "enter") {
    // The arrow keys leave the focus on a row's name. If that row is selected, Enter acts on the selection.
    const onSelection =
      target.matches(".name") && selectedIds.value.includes(target.closest("li")?.dataset.row ?? "");
    return (onSelection || !keyboardIsOnControl()) && confirm();
  }
  if (/^\d$/.test(key)) return digit(Number(key));
  const action = actionsFor(selected.value).find((each) => each.key.toLowerCase() === key);
  if (action) action.run(selectedIds.value, selected.value);
  else PLAIN[key]?.();
  return !!action || key in PLAIN;
}

export function onConsoleKey(event: KeyboardEvent): void {
  // Autofill sends key events that have no key.
  if (!event.key || event.defaultPrevented || dialog.value) return;
  if (!view.value && !NEED_NO_FIGHT.includes(event.key.toLowerCase())) return;
  if (handle(event)) event.preventDefault();
}
