import { useSignal } from "@preact/signals";
import { CommandHelp } from "../../shared/fight/CommandHelp";
import { Dialog } from "../../shared/ui/Dialog";
import { bound, Section, Segmented } from "../../shared/ui/fields";
import { ACTIONS } from "./actions";

const TOPICS = [
  ["keys", "Keys"],
  ["commands", "Typed commands"],
] as const;

const KEYS: Record<string, (readonly [keys: string, about: string])[]> = {
  "The fight": [
    ["N", "Start, or next turn"],
    ["U", "Undo (also Ctrl+Z)"],
    ["Shift+U", "Redo"],
    ["P", "Pause or resume"],
    ["B", "The library"],
    ["A", "Add a combatant by hand"],
    ["O", "Roll dice"],
    ["G", "Set the scene"],
    ["F", "Fights"],
    ["M", "The party"],
    ["W", "Forecast who will win"],
    ["/", "Type a command"],
    ["?", "This help"],
  ],
  "Attacks and questions": [
    ["1…9", "Take up an attack"],
    ["K", "Find a spell, feature or action"],
    ["1…9", "Choose a spell's slot"],
    ["Enter", "Use it on the selected"],
    ["Space", "Pick one more for an area"],
    ["R", "Repeat the last attack"],
    ["L", "Reload"],
    ["X", "Extra damage"],
    ["0…9", "Answer the top question"],
    ["Enter", "Answer, or roll for it"],
    ["Esc", "Put aside"],
    ["Alt+Enter", "Take a refusal's way out"],
  ],
  "The selection": [
    ["↑ ↓", "Select; more with Shift"],
    ["Alt+↑ ↓", "Move in the order"],
    ["I", "Stat block"],
    ["H", "Heal"],
    ["T", "Temporary hit points"],
    ...ACTIONS.map(({ key, about }) => [key, about] as const),
  ],
};

export function Help({ first = "keys" }: { first?: "keys" | "commands" }) {
  const topic = useSignal(first);
  return (
    <Dialog title="Help" size="wide">
      <Segmented label="Topic" choices={TOPICS} {...bound(topic)} />
      {topic.value === "commands" ? (
        <CommandHelp />
      ) : (
        <div class="key-lists">
          {Object.entries(KEYS).map(([title, keys]) => (
            <Section key={title} title={title}>
              <dl class="keys">
                {keys.map(([key, about]) => (
                  <div key={about}>
                    <dt>
                      <kbd>{key}</kbd>
                    </dt>
                    <dd>{about}</dd>
                  </div>
                ))}
              </dl>
            </Section>
          ))}
        </div>
      )}
    </Dialog>
  );
}
