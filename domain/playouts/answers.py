"""How the parts answer the questions that play waits on."""

from domain.engine.procedures import NONE
from domain.mechanics import cues, offers, prompts
from domain.model.commands import AnswerPrompt
from domain.model.state import DM, Combatant, Fight, HeldJob, Prompt
from domain.playouts.assumptions import Assumptions, stands


def next_answer(fight: Fight, assumed: Assumptions) -> AnswerPrompt:
    """A held command comes first, since it may be the answer to another prompt."""
    prompt = max(fight.prompts.values(), key=lambda one: (type(one.job) is HeldJob, one.depth))
    return AnswerPrompt(prompt=prompt.id, value=_value(fight, assumed, prompt))


def _value(fight: Fight, assumed: Assumptions, prompt: Prompt) -> str:
    if not prompt.options:
        return prompts.SERVER_ROLLS if prompt.dice else "0"
    values = [option.value for option in prompt.options if not option.asks and option.value != offers.NEVER]
    if prompt.who == DM:
        return ",".join(_caught(fight, assumed, prompt)) or (NONE if NONE in values else values[0])
    user = fight.combatants[prompt.who]
    return next(value for value in values if assumed.spends(user) or not _costs(user, value))


def _caught(fight: Fight, assumed: Assumptions, prompt: Prompt) -> list[str]:
    """Where the DM is asked who is near, that is as many foes as an area catches."""
    source, offered = fight.combatants.get(prompt.job.who), {option.value for option in prompt.options}
    foes = (one for one in fight.present() if source and one.opposes(source) and stands(one))
    near = [one.name for one in foes if one.name in offered and "," not in one.name]
    return near[: assumed.area if prompt.several else 1]


def _costs(user: Combatant, value: str) -> bool:
    entries = (one.entry for one in cues.chosen_entries(user))
    return any(one.name == value and any(one.cost.values()) for one in user.creature.defenses) or any(
        value.startswith(cues.value_of(entry)) and (entry.cost or entry.level) for entry in entries
    )
