import { useState } from "preact/hooks";
import type { Control } from "../../generated/protocol";
import { classes, titled } from "../base/words";
import { Switch } from "../ui/fields";
import { isFilled, type Path, valueAt } from "./document";
import { FAULT_ID, FieldError, useFault } from "./FieldError";
import { useForm } from "./formContext";
import { TITLES } from "./nodeWords";

export interface ControlProps {
  label: string;
  control: Control;
  path: Path;
  house?: boolean;
  /** The default, which applies while the field is empty. */
  usual?: unknown;
  /** Whether the entry stays in its map while its field is empty. */
  kept?: boolean;
}

const EXAMPLES: Record<string, string> = {
  to_hit: "Worked out",
  initiative: "Rolled",
  range: "e.g. 80/320",
  count: "1",
  challenge: "e.g. 1/4",
  group: "A group's name",
  area: "e.g. 15 ft. cone",
  more: "e.g. 1d6",
  dc: "Its user's",
};
/** The choice that turns a list of suggestions into a field to type in. */
const OTHER = "…";

const LINES = ["source", "armor_notes", "speed", "senses", "languages", "gear"];
const LETTERS_IN_A_CELL = 13;
const SHORT_PROSE = 150;

export const isProse = (name: string) => name === "notes" || name === "text";

function widthOf(name: string, text: string) {
  if (isProse(name)) return "whole";
  if (text.length > 2 * LETTERS_IN_A_CELL) return "triple";
  return (LINES.includes(name) || text.length > LETTERS_IN_A_CELL) && "double";
}

export function Caption({ label, house }: { label: string; house?: boolean }) {
  return (
    <>
      {label} {house && <span class="tag">House rule</span>}
    </>
  );
}

/** One number, word, choice or switch. */
export function Scalar({ label, control, path, house, usual, kept }: ControlProps) {
  const form = useForm();
  const fault = useFault(path, true);
  const value = valueAt(form.document, path);
  const text = isFilled(value) ? `${value}` : "";
  const name = `${path[path.length - 1]}`;
  // The width is computed once, so that no field grows while it is typed in.
  const [width] = useState(
    name === "duration" ? "double" : widthOf(name, control.choices.length ? "" : text),
  );
  const [isOther, setOther] = useState(false);
  const suggests = control.control === "text" && control.choices.length > 0 && !isOther;

  if (control.control === "switch") {
    return (
      <div class="flag">
        <Switch
          label={house ? `${label} (house rule)` : label}
          on={(value ?? usual) === true}
          onChange={(on) => form.put(path, on)}
        />
        <FieldError fault={fault} />
      </div>
    );
  }

  const marks = {
    "aria-label": label,
    "aria-invalid": !!fault,
    "aria-describedby": fault ? FAULT_ID : undefined,
  };
  const typed = (event: Event) => (event.currentTarget as HTMLInputElement).value || (kept ? "" : undefined);
  const typing = {
    value: text,
    onInput: (event: Event) => form.type(path, typed(event)),
    onChange: form.settle,
  };
  const picked = text || `${usual ?? ""}`;
  const unset = name === "duration" ? (path.length > 1 ? "As the whole lasts" : "An instant") : "Not set";
  // Some rule systems take words beyond those that they list.
  const choices = [...new Set([...(usual ? [] : [""]), ...control.choices, picked])];
  return (
    <div class={classes("field", width)}>
      <span aria-hidden="true">
        <Caption label={label} house={house} />
      </span>
      {control.control === "choice" || suggests ? (
        <select
          {...marks}
          value={picked}
          onChange={(event) => (typed(event) === OTHER ? setOther(true) : form.put(path, typed(event)))}
        >
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {TITLES[name]?.[choice] ?? (titled(choice) || unset)}
            </option>
          ))}
          {suggests && <option value={OTHER}>Other…</option>}
        </select>
      ) : isProse(name) ? (
        <textarea rows={text.length > SHORT_PROSE ? 5 : 2} {...marks} {...typing} />
      ) : (
        <input
          autocomplete="off"
          placeholder={EXAMPLES[name] ?? (picked || (control.control === "dice" ? "e.g. 2d6+1" : undefined))}
          data-first={(path.length === 1 && name === "name") || undefined}
          {...marks}
          {...typing}
        />
      )}
      <FieldError fault={fault} />
    </div>
  );
}
