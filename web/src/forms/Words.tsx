import { X } from "lucide";
import { Button } from "../ui/Button";
import { titled } from "../ui/words";
import { Adder } from "./Adder";
import { type Document, valueAt } from "./document";
import { Faulted, useFault } from "./Faulted";
import { Caption, type ControlProps } from "./Scalar";
import { useSheet } from "./sheet";

/** A list of words, as chips. One that is offered as `accurate N` has a field for its number. */
export function Words({ label, control, path, house }: ControlProps) {
  const sheet = useSheet();
  const words = (valueAt(sheet.document, path) ?? []) as string[];
  const attacks = ((sheet.document.attacks ?? []) as Document[]).flatMap(({ name }) =>
    name ? `${name}` : [],
  );
  // A choice that lists nothing is among the creature's own attacks.
  const choices = control.choices.length ? control.choices : attacks;
  const stemOf = (word: string) =>
    choices.find((choice) => choice.endsWith(" N") && word.startsWith(choice.slice(0, -1)))?.slice(0, -2);
  const used = words.map((word) => (stemOf(word) ? `${stemOf(word)} N` : word));
  return (
    <fieldset class="field double">
      <legend>
        <Caption label={label} house={house} />
      </legend>
      <div class="row">
        {words.map((word, index) => {
          const stem = stemOf(word);
          const name = titled(stem ?? word);
          return (
            <span key={`${index}|${name}`} class="word">
              {name}
              {stem && (
                <input
                  aria-label={name}
                  value={word.slice(stem.length + 1)}
                  onInput={(event) => sheet.type([...path, index], `${stem} ${event.currentTarget.value}`)}
                  onChange={sheet.settle}
                />
              )}
              <Button
                icon={X}
                label={`Remove ${name}`}
                tone="quiet"
                onClick={() => sheet.put([...path, index], undefined)}
              />
            </span>
          );
        })}
        <Adder
          label={`Add to ${label}`}
          prompt="Add…"
          choices={choices.filter((choice) => !used.includes(choice))}
          open={control.item?.control !== "choice"}
          onAdd={(word) => sheet.put([...path, words.length], word.replace(/ N$/, " 1"))}
        />
      </div>
      <Faulted fault={useFault(path, true)} />
    </fieldset>
  );
}
