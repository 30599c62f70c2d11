"""What a forecast takes for granted, in words."""

from collections.abc import Iterator

from domain.engine.ruleset import Ruleset
from domain.names import listed
from domain.playouts.parts import creatures_named
from domain.playouts.playout import ROUNDS
from projections.forecast.plan import Plan

_ENEMIES = {
    "spread": "Enemies spread their attacks over the party.",
    "focus": "Enemies focus their attacks on one target at a time.",
}
_MOST_NAMED = 5
_PARTY = {
    "spend": "The party spends its slots and limited uses freely.",
    "save": "The party saves its slots and limited uses.",
}


def assumption_texts(plan: Plan, rules: Ruleset) -> Iterator[str]:
    fight, assumptions = plan.fight, plan.assumptions
    yield _ENEMIES[assumptions.enemies]
    yield _PARTY[assumptions.party]
    yield f"An area catches {'one foe' if assumptions.area == 1 else f'up to {assumptions.area} foes'}."
    yield "There is no map: everyone is in reach, and nobody flees or surrenders."
    if waiting := [who.name for who in fight.staying() if who.place == "waiting"]:
        yield f"Reinforcements stay out: {listed(waiting)}."
    yield "Nobody takes cover, dodges, helps, hides, readies, shoves, or makes an opportunity attack."
    if unmade := [move.label for move in rules.moves if not move.gain]:
        yield f"These moves are not made: {'; '.join(unmade)}."
    if lacking := sorted(creatures_named(fight) - plan.library.keys()):
        some = [name.title() for name in lacking[:_MOST_NAMED]]
        some += [f"{len(lacking) - _MOST_NAMED} more"] * (len(lacking) > _MOST_NAMED)
        yield f"Nobody summons or becomes what the library lacks: {listed(some)}."
    if rules.dying.save_title:
        yield (
            "Nobody attacks the fallen. Once a side is down, the dying finish their death saves:"
            " with their friends' help after a win, and alone after a defeat."
        )
    else:
        yield "Nobody attacks the fallen, and these rules have no death saves. Their fate is yours to tell."
    yield f"A fight is cut off after {ROUNDS} rounds."
