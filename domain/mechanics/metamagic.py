"""Choices that are made with a casting: `--with NAME`, `--with NAME:OPTION`, `--with NAME:TARGET:TARGET`."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from domain import names
from domain.engine import predicates, rerolls
from domain.engine.decision import Decision
from domain.engine.predicate_words import in_words
from domain.engine.predicates import About
from domain.engine.ruleset import Ruleset
from domain.mechanics import cues, economy, payments
from domain.model import formulas
from domain.model.creatures import Node, Weapon
from domain.model.state import Combatant, Fight
from domain.refusal import Refusal

CASTING = "casting"
_LONGEST = {"minute": 24 * 60, "hour": 24, "day": 1}
_TOUCH_BECOMES = 30


def own(user: Combatant) -> list[Weapon]:
    return [one.entry for one in cues.chosen_entries(user) if one.entry.on == CASTING]


def fitting(rules: Ruleset, fight: Fight, user: Combatant, spell: Weapon) -> list[Weapon]:
    """The choices that go with a spell, each with its `cost` for that, if it can be paid."""
    choices = own(user) if spell.is_spell else []
    used = formulas.as_used(spell, user.creature) if choices else spell
    about = About(rules, fight, user, entry=used)
    costed = (_costed(one, used) for one in choices if predicates.holds(one.requires, about))
    return [one for one in costed if not economy.shortfall(rules, user, one.cost)]


def _costed(choice: Weapon, spell: Weapon) -> Weapon:
    """Its cost is paid so many `times`."""
    choice = formulas.with_values(choice, {"slot": spell.slot or spell.level or 0})
    times = formulas.number(choice.times or 1)
    return replace(choice, cost={pool: amount * times for pool, amount in choice.cost.items()}, times="")


def most_targets(choice: Weapon) -> int:
    """For how many of the spell's targets a choice holds; 0, if it is not one for targets."""
    return max(1, formulas.number(choice.targets)) if choice.targets else 0


def applied(
    decision: Decision, said: Sequence[str], user: Combatant, spell: Weapon, named: Sequence[Combatant]
) -> tuple[Weapon, tuple[str, ...], tuple[str, ...]]:
    """The spell with the choices among the command's words, what was chosen, and the other words."""
    known, others, told = {one.name: one for one in own(user)}, [], []
    chosen: dict[str, Weapon] = {}
    for words in said:
        head, *details = words.split(":")
        name = _meant(head, list(known))
        if name is None:
            others.append(words)
        elif name not in chosen:
            _require_fit(decision, user, known[name], spell, list(chosen.values()))
            chosen[name], text = _as_chosen(decision, user, _costed(known[name], spell), details, named)
            told.append(text)
    for choice in chosen.values():
        spell = _changed(spell, choice)
        if choice.once_a_turn:
            economy.take_once_a_turn(decision, user.id, choice.name)
    return spell, tuple(told), tuple(others)


def _meant(typed: str, own: list[str]) -> str | None:
    starting = [name for name in own if names.fold(typed) and names.fold(name).startswith(names.fold(typed))]
    return names.pick(typed, starting, "choice") if starting else None


def _require_fit(
    decision: Decision, user: Combatant, choice: Weapon, spell: Weapon, others: list[Weapon]
) -> None:
    """Choices of one `school` exclude each other."""
    if not spell.is_spell:
        raise Refusal("invalid", f"{choice.name} goes with a spell, and {spell.name} is none.")
    if test := predicates.failing(choice.requires, About(decision.rules, decision.fight, user, entry=spell)):
        decision.forbid(
            "not-allowed", f"{choice.name} does not fit {spell.name}: it works only {in_words([test])}."
        )
    for other in others:
        if choice.school and other.school == choice.school:
            decision.forbid("not-allowed", f"{other.name} and {choice.name} cannot go with one spell.")


def _as_chosen(
    decision: Decision, user: Combatant, choice: Weapon, details: list[str], named: Sequence[Combatant]
) -> tuple[Weapon, str]:
    """The choice with its option or its targets, and the words for the log, which name nobody."""
    if choice.options:
        options = [variant.name for variant in choice.options]
        option = names.pick(details[0], options, "option", "invalid") if details else options[0]
        return payments.as_paid(choice, user, None, option=option), f"{choice.name} ({option})"
    if not choice.targets:
        if details:
            raise Refusal("invalid", f"{choice.name} takes no option and no target.")
        return choice, choice.name
    most, targets = most_targets(choice), {one.id: one for one in named}
    picked = decision.find_all(tuple(details))
    if stray := next((one for one in picked if one.id not in targets), None):
        raise Refusal("invalid", f"{decision.name(stray)} is not among the spell's targets.")
    if len(picked) > most:
        decision.forbid("invalid", f"{choice.name} is for at most {most} of the targets.")
    is_for_foes = choice.affects == "foe"
    usual = [one for one in targets.values() if one.opposes(user) == is_for_foes and one.id != user.id]
    if not (picked := picked or usual[:most]):
        raise Refusal(
            "invalid",
            f"Say whom {choice.name} is for: pick a target, or add --with {cues.value_of(choice)}:NAME",
        )
    test = f"target is {', '.join(one.id for one in picked)}"
    bonuses = tuple(replace(bonus, when=(*bonus.when, test)) for bonus in choice.bonuses)
    return replace(choice, bonuses=bonuses), choice.name


def _changed(spell: Weapon, choice: Weapon) -> Weapon:
    due = {} if rerolls.gives_rerolls(choice) else choice.cost
    cost = spell.cost | {pool: spell.cost.get(pool, 0) + amount for pool, amount in due.items()}
    spell = replace(spell, cost=cost, bonuses=(*spell.bonuses, *choice.bonuses))
    for bonus in choice.bonuses:
        spell = _CHANGES[bonus.does](spell) if bonus.does in _CHANGES else spell
    return spell


def _with_extra_target(spell: Weapon) -> Weapon:
    return replace(spell, targets=str(formulas.number(spell.targets or 1) + 1), times="")


def _with_double_range(spell: Weapon) -> Weapon:
    return replace(spell, reach=None, range=tuple(2 * feet for feet in spell.range) or (_TOUCH_BECOMES,))


def _with_double_duration(spell: Weapon) -> Weapon:
    def doubled(part: Any) -> Any:
        found = isinstance(part, Weapon | Node) and re.fullmatch(r"(\d+) (minute|hour|day)s?", part.duration)
        if not found:
            return part
        count = int(found[1])
        return replace(part, duration=f"{max(count, min(2 * count, _LONGEST[found[2]]))} {found[2]}s")

    return formulas.changed(spell, doubled)


def _with_harder_saves(spell: Weapon) -> Weapon:
    """Each effect on a chosen target hinders that target's saves against it."""
    chosen = next(bonus for bonus in spell.bonuses if bonus.does == "later-saves")
    bearers = tuple(test.removeprefix("target ") for test in chosen.when)

    def hindering(part: Any) -> Any:
        if not (isinstance(part, Node) and part.kind == "effect" and (part.repeat or part.triggers)):
            return part
        # A repeated save goes by its effect's name, and one that a trigger calls for by the spell's.
        against = f"with {spell.name}, {part.condition or spell.name}"
        bonus = replace(chosen, to=("save",), does="", when=(*bearers, against))
        return replace(part, bonuses=(*part.bonuses, bonus))

    return formulas.changed(spell, hindering)


_CHANGES: dict[str, Callable[[Weapon], Weapon]] = {
    "later-saves": _with_harder_saves,
    "extra-target": _with_extra_target,
    "double-range": _with_double_range,
    "double-duration": _with_double_duration,
}
