import { X } from "lucide";
import { titled } from "../base/words";
import { Button } from "../ui/Button";
import { Adder } from "./Adder";
import { type Document, valueAt } from "./document";
import { FieldError, useFault } from "./FieldError";
import { useForm } from "./formContext";
import { Caption, type ControlProps } from "./Scalar";

/** A list of words or numbers, as chips. One that is offered as `accurate N` has a field for its number. */
export function Words({ label, control, path, house }: ControlProps) {
  const form = useForm();
  const words = ((valueAt(form.document, path) ?? []) as (string | number)[]).map(String);
  const attacks = ((form.document.attacks ?? []) as Document[]).flatMap(({ name }) =>
    name ? `${name}` : [],
  );
  // A choice with no listed options picks among the creature's own attacks.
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
                  onInput={(event) => form.type([...path, index], `${stem} ${event.currentTarget.value}`)}
                  onChange={form.settle}
                />
              )}
              <Button
                icon={X}
                label={`Remove ${name}`}
                tone="quiet"
                onClick={() => form.put([...path, index], undefined)}
              />
            </span>
          );
        })}
        <Adder
          label={`Add to ${label}`}
          prompt="Add…"
          choices={choices.filter((choice) => !used.includes(choice))}
          open={control.item?.control !== "choice"}
          onAdd={(word) => form.put([...path, words.length], word.replace(/ N$/, " 1"))}
        />
      </div>
      <FieldError fault={useFault(path, true)} />
    </fieldset>
  );
}
