import { diceWords } from "../../shared/fight/answers";
import { CommandBar } from "../../shared/fight/CommandBar";
import { openDialog } from "../../shared/ui/Dialog";
import { Help } from "./Help";
import { answerInBar } from "./keys";
import { currentSlot } from "./prompts/promptChoice";

/** The command bar, which also takes the faces of the roll that is being asked for. */
export function ConsoleBar() {
  const dice = currentSlot.value?.prompt.dice ?? [];
  return (
    <CommandBar
      asked={dice.length ? `Type the ${diceWords(dice)}, or Enter rolls` : undefined}
      onAnswer={answerInBar}
      onHelp={() => openDialog(<Help first="commands" />)}
    />
  );
}
