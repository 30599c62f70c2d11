"""An attack or a save action, with all that its text says follows: conditions, grapples, drains."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from domain.base import Document
from domain.model.creatures import Bonus, Save, Weapon
from server.formats.importers.automation import guards
from server.formats.importers.automation.outcomes import Outcome
from server.formats.importers.automation.parts import read_entry
from server.formats.importers.automation.sentences import damage_node
from server.formats.importers.automation.spells import ONCE_A_ROUND
from server.formats.importers.prose import attacks, saves

_IF = re.compile(r"(?i)\W{0,3}(?:and )?(if [^,]{1,160}),")
_BEFORE_FAILURE = re.compile(
    r"(?i)^(?: \(target's choice\))?(?: against [\w ]{1,40}?(?=,| or |\.))?,? ?(?=or |taking |\.|$)"
)
_STARTS_FAILURE = re.compile(r"(?i)(?:first )?fail(?:ure|:)|on a fail|if the sav[\w ]{1,12} fails by")
_GRAPPLES_INSTEAD = re.compile(
    r"(?i)instead of dealing damage, the [\w -]{2,30} can grapple the target (\(escape DC \d\d?\))\."
)
_EDGES = {
    r"\(with advantage if the target is grappled by the [\w -]{2,30}\)": "target has grappled from me",
    r"\(with advantage if the target doesn't have all its hit points\)": "target wounded",
    r"\(with advantage during the first round of each combat\)": "round = 1",
}
_LEFT = 160


@dataclass
class Rider:
    """`nodes` are the attack's whole list, or none if its simple fields say the same."""

    nodes: list[Document] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    charge: Document | None = None
    grapple: list[Document] = field(default_factory=list)
    bonuses: tuple[Bonus, ...] = ()
    save_nodes: list[Document] | None = None


def read(attack: Weapon, text: str) -> Rider | None:
    """The numbers are the attack's own. `None` if it is not as its text has it, and so is the DM's work."""
    parsed = attacks.read(ONCE_A_ROUND.sub("", text))
    if parsed is None or attack.nodes or attack.healing or not _is_as_read(attack, parsed.fields):
        return None
    name, rider = attack.name.partition(" (")[0], Rider()
    for words in parsed.unread:
        tests = next((tests for edge, tests in _EDGES.items() if re.fullmatch(edge, words.lower())), None)
        rider.bonuses += (Bonus(attack.name, advantage=1, when=(tests,)),) if tests else ()
        rider.unread += [words] * (not tests)
    if instead := _GRAPPLES_INSTEAD.search(parsed.follows):
        rider.grapple = Outcome(name).read([f"The target is grappled {instead[1]}."]).nodes
    sentences = saves.sentences(_GRAPPLES_INSTEAD.sub("", parsed.follows))
    at = next((n for n, s in enumerate(sentences) if saves.SAVE.search(s)), len(sentences))
    own_damage = damage_node(attack.damage, attack.damage_type)
    if attack.to_hit is None:
        if not attack.save or attack.save.damage or at == len(sentences):
            return None
        nodes, is_simple = _save(name, attack.save, own_damage, sentences, at, rider, on_hit=False)
        rider.save_nodes = nodes
    else:
        # The sentence before a save in 2024 wording says who makes it.
        opens = at - 1 if 0 < at < len(sentences) and saves.SAVE.match(sentences[at]) else at
        if not attack.save:
            # What follows a choice, or a save that waits for something else, does not come with every hit.
            opens = next((n for n, words in enumerate(sentences[:opens]) if "following" in words), opens)
        hit = Outcome(name, has_damage=False).read(sentences[:opens])
        rider.charge = hit.charge
        rider.unread += (*hit.unread, *(() if attack.save else sentences[opens:]))
        nodes, is_simple = [*own_damage, *hit.nodes], not hit.nodes
        if attack.save and at < len(sentences):
            harm = damage_node(attack.save.damage, attack.save.damage_type or attack.damage_type)
            after, same = _save(name, attack.save, harm, sentences[opens:], at - opens, rider, on_hit=True)
            nodes, is_simple = [*nodes, *after], is_simple and same
        nodes = [{"kind": "attack", "then": nodes}]
        if not attack.damage and not attack.save:
            # The DM is asked for damage that was not understood, which nodes cannot do.
            return None
    rider.nodes = [] if is_simple else nodes
    return rider if nodes else None


def _is_as_read(attack: Weapon, fields: Document) -> bool:
    if ("to_hit" in fields) != (attack.to_hit is not None) or ("save" in fields) != bool(attack.save):
        return False
    read, save = fields.get("save", {}), attack.save or Save()
    return (save.condition, save.rounds, save.repeat) == (
        read.get("condition", ""),
        read.get("rounds"),
        read.get("repeat", False),
    )


def _save(
    name: str, save: Save, harm: list[Document], sentences: list[str], at: int, rider: Rider, *, on_hit: bool
) -> tuple[list[Document], bool]:
    """The save node, and whether the simple fields say the same."""
    found = saves.SAVE.search(sentences[at])
    assert found is not None
    lead, tail = " ".join([*sentences[:at], sentences[at][: found.start()]]), sentences[at][found.end() :]
    opening = _BEFORE_FAILURE.match(tail)
    later = sentences[at + 1 :]
    if not on_hit:
        when = guards.of_targets(re.sub(r"\([^()]*+\)", "", lead[-250:] + ("" if opening else tail)))
    elif (guard := _IF.match(lead)) and (tests := guards.of_condition(guard[1])) is not None:
        when = tests
    else:
        when = []
        rider.unread += [sentences[0]] * bool(guard)
    first = tail[opening.end() :] if opening else tail.strip() * tail.startswith(" is ")
    if first.strip(". "):
        later = [first, *later]
    else:
        later = later[next((n for n, words in enumerate(later[:4]) if _STARTS_FAILURE.match(words)), 0) :]
    rolled = {"kind": "save", "ability": save.ability} | ({} if save.dc is None else {"dc": save.dc})
    outcome = Outcome(name, rolled | ({"half": True} if harm and save.half else {}), bool(harm)).read(later)
    effects = outcome.finished()
    if save.condition and save.condition not in (effect["condition"] for effect in outcome.every_effect()):
        effects.insert(0, _simple_effect(save))
    rider.unread += [words for words in outcome.all_unread() if words not in " ".join(rider.unread)]
    if outcome.immunity:
        outcome.on_success.append(outcome.immune())
        when.append(f"not target has {outcome.immune()['condition']} from me")
    node = rolled | {"half": save.half or not harm, "full": save.full, "when": when}
    is_simple = (
        not when
        and not outcome.on_success
        and list(map(_in_rounds, effects)) == [_simple_effect(save)] * bool(save.condition)
    )
    node |= {"then": [*harm, *effects], "otherwise": outcome.on_success}
    if outcome.on_the_strong:
        # Each has a save of its own, since the damage would come first and make the strong weak.
        strong = {"when": [*when, f"not {outcome.weak}"], "then": outcome.on_the_strong, "half": False}
        return [node | {"when": [*when, outcome.weak]}, node | strong], False
    return [node], is_simple


def _simple_effect(save: Save) -> Document:
    given = {"condition": save.condition, "rounds": save.rounds, "repeat": save.repeat}
    return {"kind": "effect"} | {key: value for key, value in given.items() if value}


def _in_rounds(effect: Document) -> Document:
    count, _, unit = effect.get("duration", "").rstrip("s").partition(" ")
    if unit not in saves.ROUNDS:
        return effect
    return {key: value for key, value in effect.items() if key != "duration"} | {
        "rounds": int(count) * saves.ROUNDS[unit]
    }


def with_nodes(attack: Weapon, nodes: list[Document]) -> Weapon:
    """Its own damage stays in its simple fields, where the DM looks for it."""
    (main, *others), own = nodes, damage_node(attack.damage, attack.damage_type)
    if own and main["then"][:1] == own:
        main = main | {"then": main["then"][1:]}
    else:
        attack = replace(attack, damage="", damage_type="")
    read = read_entry({"name": "Attack", "nodes": [main, *others]}, is_feature=False)
    return replace(attack, nodes=read.nodes, save=None)


def left_of(unread: list[str]) -> str:
    """The opening of what is left to the table, short enough for a button."""
    text = " ".join(" ".join(unread).split())
    return text[:1].upper() + (text[1:] if len(text) <= _LEFT else text[1:_LEFT].rpartition(" ")[0] + "…")
