import { useSignal } from "@preact/signals";
import { ChevronRight, CircleHelp, CornerDownLeft } from "lucide";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Completion, Preview } from "../../generated/protocol";
import { onDevice } from "../base/storage";
import { ask, atEncounter } from "../net/http";
import { send } from "../net/outbox";
import { token } from "../net/store";
import { tableOf } from "../net/tokens";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";

const REMEMBERED = 50;
const PAUSE_MS = 60;

interface Props {
  /** What is being asked, if this bar can answer it. */
  asked?: string;
  /** Returns whether it took the line as an answer. */
  onAnswer?(line: string): boolean;
  onHelp(): void;
}

/** Up and down walk the history while the line is empty or recalled, and the suggestions otherwise. */
export function CommandBar({ asked, onAnswer, onHelp }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const text = useSignal("");
  const focused = useSignal(false);
  const completion = useSignal<(Completion & { of: string }) | null>(null);
  const chosen = useSignal(-1);
  const recalled = useSignal(-1);
  const previews = useSignal<readonly Preview[]>([]);
  const historyKey = `history.${document.documentElement.dataset.screen}.${tableOf(token.value)}`;
  const history = () => onDevice.read<string[]>(historyKey, []);
  const open = focused.value && text.value !== "" && recalled.value < 0;
  const suggestions = (open && completion.value?.suggestions) || [];

  // Without suggestions the bar still works, so a failure to get them is not reported.
  async function complete(line: string) {
    const found = await ask<Completion>("POST", atEncounter("completions"), { text: line }).catch(() => null);
    if (line === text.value) completion.value = found && { ...found, of: line };
  }

  useEffect(() => {
    if (!open) return;
    const timer = setTimeout(() => complete(text.value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [open, text.value]);

  useLayoutEffect(() => {
    document.getElementById(`suggestion-${chosen.value}`)?.scrollIntoView({ block: "nearest" });
  }, [chosen.value]);

  function write(line: string, fromHistory = -1) {
    text.value = line;
    recalled.value = fromHistory;
    chosen.value = -1;
    previews.value = [];
    if (!line) completion.value = null;
  }

  async function takeSuggestion() {
    const line = text.value;
    const index = Math.max(0, chosen.value);
    // Tab may come faster than the suggestions for what was just typed.
    if (completion.value?.of !== line) await complete(line);
    const suggestion = completion.value?.of === text.value && completion.value.suggestions[index];
    if (suggestion) write(suggestion.line);
  }

  function submit(event: Event) {
    event.preventDefault();
    const line = text.value.trim();
    if (chosen.value >= 0) return void takeSuggestion();
    if (onAnswer?.(line)) return write("");
    if (!line) return;
    write("");
    if (/^\/?(help|\?)$/i.test(line)) return onHelp();
    onDevice.write(historyKey, [line, ...history().filter((old) => old !== line)].slice(0, REMEMBERED));
    const refused = () => text.value || write(line, 0);
    send(line, { refused, previewed: (shown) => (previews.value = shown) }, input.current);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const settled = completion.value?.of === text.value && !suggestions.length;
    if (step && suggestions.length) {
      chosen.value =
        (Math.max(chosen.value, step < 0 ? 0 : -1) + step + suggestions.length) % suggestions.length;
    } else if (step && (!text.value || recalled.value >= 0)) {
      const index = Math.max(-1, Math.min(recalled.value - step, history().length - 1));
      write(history()[index] ?? "", index);
    } else if (event.key === "Tab" && !event.shiftKey && open && !settled) {
      takeSuggestion();
    } else if (event.key === "Escape" && focused.value) {
      previews.value = [];
      input.current?.blur();
      if (input.current?.closest(".dialog")) return;
    } else if (event.key !== "Enter" || !event.repeat) {
      return;
    }
    event.preventDefault();
  }

  return (
    <form class="command-bar" onSubmit={submit}>
      <div class="command-hints">
        <div role="status">
          {previews.value.map((preview, index) => (
            <p key={index} class="preview">
              {preview.text}
            </p>
          ))}
        </div>
        {suggestions.length > 0 && (
          <div id="suggestions" role="listbox" aria-label="Suggestions">
            {suggestions.map(({ label, line, hint }, index) => (
              <div
                key={`${line}|${label}`}
                id={`suggestion-${index}`}
                role="option"
                tabIndex={-1}
                aria-selected={index === chosen.value}
                onMouseDown={(event) => {
                  event.preventDefault();
                  write(line);
                }}
              >
                <b>{label}</b> <small>{hint}</small>
              </div>
            ))}
          </div>
        )}
        {open && completion.value?.usage && <code>{completion.value.usage}</code>}
      </div>
      <Icon of={ChevronRight} />
      <input
        ref={input}
        id="command"
        role="combobox"
        aria-label="Command"
        aria-autocomplete="list"
        aria-expanded={suggestions.length > 0}
        aria-controls={suggestions.length ? "suggestions" : undefined}
        aria-activedescendant={chosen.value >= 0 ? `suggestion-${chosen.value}` : undefined}
        placeholder={focused.value ? (asked ?? "Tab completes, ↑ recalls") : "Type a command ( / )"}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        data-first
        data-repeatable
        value={text.value}
        onInput={(event) => write(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onFocus={() => (focused.value = true)}
        onBlur={() => (focused.value = false)}
      />
      <Button submit icon={CornerDownLeft} label="Run the command" tone="quiet" />
      <Button icon={CircleHelp} label="Help" tone="quiet" onClick={onHelp} />
    </form>
  );
}
