"""What an entry does, in words that are made from its nodes, bonuses and triggers."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.dice.words import in_text
from domain.engine.predicate_words import in_words
from domain.model import formulas
from domain.model.activities import SAVES, activity_of
from domain.model.creatures import Bonus, Node, Trigger, Weapon
from domain.names import listed, singular
from projections import wording
from projections.wording import capital

_CHOSEN_AT = {
    "hit": "after a hit",
    "casting": "with a spell",
    "attacked": "when attacked",
    "is-hit": "when hit",
    "would-be-damaged": "before damage",
    "damaged": "after damage",
    "falling": "at 0 hit points",
    "misses": "after a miss",
    "fails-save": "after a failed save",
    "fails-check": "after a failed check",
    "other-damages": "before a friend's damage",
    "other-fails-save": "after a friend's failed save",
    "other-attacks": "when a foe attacks",
    "other-hits": "when a foe hits",
    "other-casts": "when a foe casts",
}
_FOR_WHOM = {"self": "", "other": ", for the other", "source": ", for the user", "near": ", for those near"}
_MOMENTS = {
    "turn-start": "as its turn starts",
    "turn-end": "as its turn ends",
    "source-turn-start": "as the user's turn starts",
    "fight-start": "as a fight starts",
    "short-rest": "after a short rest",
    "long-rest": "after a long rest",
    "hit": "when it hits",
    "miss": "when it misses",
    "attacked": "when it is attacked",
    "damaged": "when it takes damage",
    "saved": "when it passes a save",
    "falling": "when it drops to 0",
    "fells": "when it fells a foe",
    "incapacitated": "when it cannot act",
    "source-incapacitated": "when the user cannot act",
    "ends": "when this ends",
}
_DURATIONS = {
    "user start": "until the user's next turn",
    "user end": "to the end of the user's next turn",
    "target start": "until its next turn",
    "target end": "to the end of its next turn",
    "until dispelled": "until dispelled",
    "this turn": "for this turn",
    "fight": "for the fight",
    "none": "",
    "": "",
}
EDGES = ("user start", "user end", "target start", "target end", "this turn", "fight", "none")
"""The durations that are no length of time."""

_SCOPES = {
    "attack": "attack rolls",
    "weapon-attack": "weapon attacks",
    "save": "saves",
    "check": "checks",
    "dc": "DCs",
    "armor-class": "AC",
    "attack-against": "attacks against it",
    "damage-against": "damage against it",
    "save-against": "saves against it",
    "max-hit-points": "maximum hit points",
    "attacks": "attacks in an action",
    "condition": "conditions",
}
_CHANGES = {
    "": "{amount} to {to}",
    "resistance": "resistance",
    "immunity": "immunity",
    "vulnerability": "vulnerability",
    "halve": "{to} is halved",
    "evade": "no damage on a passed save, and half on a failed one",
    "fails": "{to} fail",
    "succeeds": "{to} succeed",
    "base": "base AC {number} + DEX",
    "at-least": "AC of at least {number}",
    "reroll": "dice of {number} or less are rolled again on {to}",
    "minimum": "dice count as at least {number} on {to}",
    "maximum": "the most that the dice allow on {to}",
    "best-of-two": "the better of two rolls on {to}",
    "critical": "a critical hit from a natural {number}",
    "critical-dice": "{amount} weapon dice on a critical hit",
    "no-critical": "no critical hits against it",
    "no-advantage": "no advantage against it",
    "half-on-miss": "half damage on a miss or a save",
    "die": "the weapon may deal {number}",
    "ability": "the weapon may use {number}",
    "type": "the damage is {number}",
    "magical": "the attacks are magical",
    "spares": "at least 1 hit point is left",
    "later-saves": "later saves against the spell have disadvantage too",
    "blocks": "no {to}",
    "reroll-chosen": "up to {number} dice of {to} may be rolled again",
    "double-duration": "the spell lasts twice as long",
    "double-range": "the spell reaches twice as far",
    "extra-target": "the spell takes one more target",
    "bonus-action": "a bonus action is enough",
    "at-most": "{to}: at most {number}",
    "either": "an action or a bonus action, but not both",
    "one-attack": "{number} more action, with one attack at most",
}
_PLAIN = {
    "heal": "heals {dice}",
    "temp-hit-points": "{dice} temporary hit points",
    "restore": "gives back {dice} {pool}",
    "revive": "brings back, with hit points at {dice}",
    "summon": "summons {dice} × {creature}",
    "transform": "turns into {creature}",
    "remark": "{text}",
    "counter": "stops the casting",
    "reroll": "the d20 is rolled again",
}


def chosen_at(on: str) -> str:
    return " or ".join(_CHOSEN_AT.get(moment, _spaced(moment)) for moment in on.split(", "))


def lasting(duration: str) -> str:
    return _DURATIONS.get(duration, f"for {duration}")


def lines(entry: Weapon) -> Iterator[str]:
    """A sentence for each thing that the entry does. Its variables should have been filled in."""
    parts = [
        *(_node(node, entry) for node in _nodes_of(entry)),
        *_standing(entry.bonuses, entry.triggers, entry),
    ]
    if "@" in entry.times + entry.targets:
        parts.append("it grows with the spell's slot")
    elif entry.times and (times := formulas.number(entry.times)) > 1:
        parts.insert(0, f"{times} times, shared among the targets")
    elif entry.targets and (most := formulas.number(entry.targets)) > 1:
        parts.insert(0, f"up to {most} targets")
    if again := entry.again:
        does = _nodes(again.nodes, entry)
        takes = (
            "freely"
            if again.takes == "free"
            else f"with a{'n' * (again.takes[0] in 'ai')} {_spaced(again.takes)}"
        )
        parts.append(f"while it lasts it can be used again {takes}{does and ': '}{does}")
    return (f"{capital(part).removesuffix('.')}." for part in parts if part)


def brief(entry: Weapon) -> str:
    """The first thing that an entry does which rolls nothing, in few words."""
    for node in sorted(_nodes_of(entry), key=lambda node: node.kind == "end"):
        if node.kind != "effect":
            return _doing(node, entry)
        if words := node.condition or _first_bonus(node.bonuses):
            return words
    return _first_bonus(entry.bonuses)


def _first_bonus(bonuses: tuple[Bonus, ...]) -> str:
    """A number speaks without its tests. A resistance, say, does not."""
    return "".join(_bonus(replace(one, when=()) if one.amount else one) for one in bonuses[:1])


def _nodes_of(entry: Weapon) -> tuple[Node, ...]:
    return entry.nodes if entry.nodes and not entry.damage else activity_of(entry).nodes


def _spaced(word: str) -> str:
    return word.replace("-", " ").replace("_", " ")


def _amount(dice: str) -> str:
    """Only a moment's variable is still open here."""
    dice = in_text(re.sub(r"(?<=\d)[+-]0\b", "", re.sub(r" ([+-]) ", r"\1", dice)))
    return formulas.VARIABLE.sub(lambda found: f"the {found[1]}{f'/{found[3]}' if found[3] else ''}", dice)


def _when(tests: Iterable[str]) -> str:
    words = in_words(tests)
    return words and f" ({words})"


def _nodes(nodes: Iterable[Node], entry: Weapon) -> str:
    return listed(filter(None, (_node(node, entry) for node in nodes)))


def _node(node: Node, entry: Weapon) -> str:
    words = _doing(node, entry)
    is_for_user = node.on_user and any(not other.on_user for other in entry.nodes)
    return words and f"{'for the user, ' * is_for_user}{words}{_when(node.when)}"


def _doing(node: Node, entry: Weapon) -> str:
    then, otherwise = _nodes(node.then, entry), _nodes(node.otherwise, entry)
    if node.kind == "attack":
        return _branches("attack roll", ("hit", then), ("miss", otherwise))
    if node.kind in SAVES:
        harms = any(each.kind == "damage" for each in node.then) and (node.full or node.half)
        passed = listed(filter(None, (f"{'full' if node.full else 'half'} damage" * harms, otherwise)))
        against = f", DC {_amount(str(node.dc))}" if node.dc else ""
        title = f"{capital(node.skill or node.ability)} {node.kind}{against}"
        return _branches(title, ("failure", then), ("success", passed))
    if node.kind == "damage":
        dice, kind = (node.dice, node.damage_type) if node.dice else (entry.damage, entry.damage_type)
        return " ".join(filter(None, (_amount(dice), kind, "damage")))
    if node.kind == "effect":
        return _effect(node, entry)
    if node.kind == "end":
        return f"ends {', '.join(node.conditions)}" if node.conditions else "it ends"
    if node.kind == "roll":
        return f"roll {_amount(node.dice)}{then and ': '}{then}"
    if node.kind == "overcome":
        return f"{node.dice} hit points' worth of targets, from the weakest up: {then}"
    pool = _spaced(node.pool) if node.dice not in ("", "1") else singular(_spaced(node.pool))
    values = {"pool": pool, "creature": node.creature, "text": node.text.removesuffix(".")}
    return _PLAIN.get(node.kind, node.kind).format(dice=_amount(node.dice or "1"), **values)


def _branches(title: str, *outcomes: tuple[str, str]) -> str:
    return ". ".join((title, *(f"On a {outcome}: {words}" for outcome, words in outcomes if words)))


def _effect(node: Node, entry: Weapon) -> str:
    gives = [
        node.condition,
        *(_node(inner, entry) for inner in node.then),
        *_standing(node.bonuses, node.triggers, entry),
        *(f"may use {action.name or entry.name}" for action in node.actions),
    ]
    ends = [
        f"for {wording.plural(node.rounds, 'round')}" if node.rounds else lasting(node.duration),
        "until it is first used" * node.once,
        "saving again as each of its turns ends" * node.repeat,
        node.escape and f"escape DC {node.escape}",
        node.until and f"ending {' or '.join(map(_moment, node.until))}",
    ]
    what = "; ".join(filter(None, gives)) or f"under {entry.name}"
    return ", ".join(str(part) for part in (what, *ends) if part)


def _moment(on: str) -> str:
    return _MOMENTS.get(on, f"when it {_spaced(on)}")


def _standing(bonuses: Iterable[Bonus], triggers: Iterable[Trigger], entry: Weapon) -> Iterator[str]:
    yield from map(_bonus, bonuses)
    for trigger in triggers:
        whom = _FOR_WHOM[trigger.target]
        limit = ", once a turn" * trigger.once_a_turn
        yield f"{_moment(trigger.on)}{_when(trigger.when)}{limit}{whom}: {_nodes(trigger.nodes, entry)}"


def _bonus(bonus: Bonus) -> str:
    to, amount = listed(_SCOPES.get(scope, _spaced(scope)) for scope in bonus.to), _amount(bonus.amount)
    edges = listed(wording.edges(bonus.advantage, bonus.disadvantage))
    template = _CHANGES.get(bonus.does, f"{_spaced(bonus.does)} on {{to}}") if amount or bonus.does else ""
    if bonus.does == "critical" and not amount:
        template = "any hit is a critical hit"
    words = (
        template.format(amount=wording.signed(amount), number=amount, to=to),
        edges and f"{edges} on {to}",
    )
    return listed(filter(None, words)) + _when(bonus.when)
