"""What a hit, a failed save or a spell by itself brings: damage, healing, conditions and bonuses."""

import re
from dataclasses import dataclass, field

from domain.base import Document
from domain.engine.ruleset import Ruleset
from server.formats.importers.automation import clauses, edges
from server.formats.importers.labels import ABILITY
from server.formats.importers.prose import damage

PROVISO = re.compile(
    r"(?i)\b(?:if|unless|when|whenever|while|until|each time|every|instead|otherwise|after|before|once"
    r"|at the (?:start|end)|first time|next time|can(?! see| hear)|may|choose one|for each|as (?:an?|your) "
    r"(?:\w{5} )?action|that (?:\w{1,8} ){0,2}?(?:enters?|starts?|ends?|moves?|touch(?:es)?|hits?))\b"
)
OWN_NUMBER = (
    rf"your (?:(?P<mod>spellcasting ability) modifier|(?P<ability>{ABILITY}) modifier"
    r"|(?P<prof>proficiency bonus)|(?P<level>\w{4,9} )?level)"
)
_AMOUNT = rf"(?:{damage.DICE}|(?<!\w)\d{{1,4}})"
_ADDED = re.compile(rf"(?i)(?P<dice>{_AMOUNT})(?P<type> \w{{3,12}} damage)? ?(?:\+|plus) ?{OWN_NUMBER}")
_EQUAL_TO = re.compile(
    rf"(?i)(?:a number of )?((?:temporary )?hit points|\w{{3,12}} damage) equal to ({_AMOUNT})(?! times"
    rf"| ?[×x*+])"
)
_GAINS = re.compile(
    rf"(?i)\b(?:(?:re)?gains?|restor(?:es?|ing)|heals?) (?:up to (?=\d))?(?P<dice>{_AMOUNT}) "
    r"(?P<temporary>temporary )?hit points(?! (?:at the|each|every|for e|per|divided))"
)
_LATER = re.compile(
    r"(?i) (?:at the (?:start|end)|each|every|for (?:each|every)|if|when|per|to \w+ (?:for|when))\b"
)
_LINK = re.compile(r"(?i),? (?:and|plus) (?:takes )?")
_WHOLE_SPELL = re.compile(r"(?i),? ?\b(?:for the (?:spell's )?duration|until (?:the|this) spell ends)\b,?")
_ROLLS = {"ac": "armor-class", "armor class": "armor-class", "attack": "attack", "damage": "damage"}
_ROLLS |= {"saving": "save", "ability check": "check"}
_ROLL = (
    r"(?:(?:an?|all|its|your|their) )?(?:AC|armor class|attack(?: rolls?)?|damage rolls?|saving throws?"
    r"|ability checks?)\b"
)
_LISTED = rf"(?P<to>{_ROLL}(?:,? (?:and |or )?{_ROLL})*+)"
_FLAT = re.compile(
    rf"(?i)\ban? (?P<amount>[+-]\d\d?) (?:bonus|penalty) to {_LISTED}(?! (?:against|made|with|that))"
)
_ROLLED = re.compile(
    rf"(?i)whenever [\w ]{{1,60}}? makes {_LISTED}(?: before the spell ends)?, the target (?:can |must )?"
    r"(?:roll an? (?P<die>d\d\d?) and )?(?P<sign>add|subtract)s? (?P<dice>\dd\d\d?|the number rolled) "
    r"(?:to|from) the attack roll or sav(?:e|ing throw)"
)
_EXTRA = re.compile(
    rf"(?i)your (?:weapon attacks|attacks with weapons) deal an extra (?P<dice>{damage.DICE}) (?P<type>\w+) "
    r"damage on a hit"
)
_RESISTS = re.compile(
    r"(?i)\b(?:ha(?:s|ve)|gains?) resistance to ((?:\w{3,12},? ){1,6}?)damage(?! (?:from|of))"
)
_EDGE = re.compile(rf"(?i)\b(?:ha(?:s|ve)|gains?) {edges.EDGE}")


@dataclass
class Outcome:
    """`rest` holds the words that gave nothing. With `doubt`, what was read may not be all of it."""

    nodes: list[Document] = field(default_factory=list)
    rest: str = ""
    doubt: bool = False


def variable(found: re.Match[str], rules: Ruleset) -> str:
    """The variable for a match of `OWN_NUMBER`, or nothing for a class that the rules lack."""
    owner = (found["level"] or "").strip().lower()
    if owner not in ("", "character"):
        return f"@{owner}" if rules.catalog and owner in rules.catalog.named("classes") else ""
    word = "mod" if found["mod"] else "prof" if found["prof"] else (found["ability"] or "")[:3] or "level"
    return f"@{word.lower()}"


def _plain_amounts(words: str, rules: Ruleset) -> tuple[str, dict[str, str]]:
    """The words with each amount as a stat block gives it, and what the user adds to which dice."""
    added: dict[str, str] = {}

    def note(found: re.Match[str]) -> str:
        if not (name := variable(found, rules)):
            return found[0]
        dice = damage.compact(found["dice"])
        added[dice] = added.get(dice, "") + f"+{name}"
        return found["dice"] + (found["type"] or "")

    words = _ADDED.sub(note, _ADDED.sub(note, words))
    return _EQUAL_TO.sub(r"\2 \1", words), added


def _dice(written: str, added: dict[str, str]) -> str:
    dice = damage.compact(written)
    return dice and re.sub(r"^d", "1d", dice) + added.get(dice, "")


def _of_the_user(lead: str) -> Document:
    """`lead` are the words before the verb."""
    return {"on_user": True} if re.search(r"(?i)\byou (?:also )?$", lead) else {}


def _take_damage(words: str, added: dict[str, str], rules: Ruleset, outcome: Outcome) -> str:
    first = damage.first_in(words)
    if not first or PROVISO.search(lead := words[: first.start()]):
        return words
    verb = re.search(r"(?i)\b(?:takes?|taking|(?:you )?deals?|suffers?) (?:an (?:extra|additional) )?$", lead)
    found, end = first if verb else None, 0
    while (
        found
        and (dice := _dice(found["dice"] or found["bare"], added))
        and not _LATER.match(words, found.end())
    ):
        kind = (found["type"] or found["odd"] or "").lower()
        is_known = kind in rules.damage_types
        outcome.nodes.append({"kind": "damage", "dice": dice} | ({"damage_type": kind} if is_known else {}))
        outcome.nodes[-1] |= _of_the_user(lead[: verb.start() if verb else 0])
        outcome.doubt |= bool(found["choice"]) or not is_known
        end = found.end()
        link = _LINK.match(words, end)
        found = link and damage.PART.match(words, link.end())
    return f"{lead[: verb.start()]}{words[end:].lstrip()}" if verb and end else words


def _take_gains(words: str, added: dict[str, str], outcome: Outcome) -> str:
    found = _GAINS.search(words)
    if not found or PROVISO.search(lead := words[: found.start()]) or "up to" in found[0]:
        return words
    node: Document = {"kind": "temp-hit-points" if found["temporary"] else "heal"}
    node |= _of_the_user(lead)
    if not (dice := _dice(found["dice"], added)):
        return words
    outcome.nodes.append(node | {"dice": dice})
    return lead + words[found.end() :]


def _take_effects(words: str, outcome: Outcome) -> str:
    """The importers' reader of clauses does this, once the words are as a stat block would have them."""
    words = re.sub(r"(?i)\byour next turn", "the caster's next turn", _WHOLE_SPELL.sub("", words))
    words = re.sub(r"(?i)\b(charmed|frightened) (?:by|of) you\b", r"\1", words)
    words = words.replace("this target", "the target").replace(
        "until its next", "until the start of its next"
    )
    said = clauses.read(re.sub(r"(?i)^\W*+(?:the target |it )?(?:and |or )?", "", words))
    effects = said.effects or [{"kind": "effect"}] * bool(said.bonuses or said.triggers)
    if not effects or said.carrier or said.marks.keys() - {"repeat", "once"}:
        return words
    shared: Document = {
        "duration": said.duration,
        "until": said.until,
        "when": said.when,
        "escape": said.escape,
    }
    shared |= dict.fromkeys(said.marks, True)
    effects[0] |= {"bonuses": said.bonuses, "triggers": said.triggers}
    for effect in effects:
        effect |= shared
        if effect.get("condition") in ("prone", "dead", "exhaustion"):
            effect |= {"duration": "none", "repeat": False}
        outcome.nodes.append({key: value for key, value in effect.items() if value})
    outcome.doubt |= bool(said.unread and PROVISO.search(said.unread))
    return said.unread


def of_a_roll(words: str, rules: Ruleset) -> Outcome:
    outcome = Outcome()
    words, added = _plain_amounts(words, rules)
    outcome.rest = _take_effects(_take_damage(words, added, rules, outcome), outcome)
    return outcome


def _scopes(words: str) -> list[str]:
    return [scope for word, scope in _ROLLS.items() if re.search(rf"(?i)\b{word}", words)]


def _bonus(words: str, rules: Ruleset) -> tuple[list[Document], int, int]:
    """The bonuses of the first phrase that gives any, and where it starts and ends."""
    if found := _ROLLED.search(words):
        amount = "-" * (found["sign"].lower() == "subtract") + (
            f"1{found['die']}" if found["die"] else found["dice"]
        )
        return [{"amount": amount, "to": _scopes(found["to"])}], *found.span()
    if found := _FLAT.search(words):
        return [{"amount": found["amount"].lstrip("+"), "to": _scopes(found["to"])}], *found.span()
    if (found := _EXTRA.search(words)) and found["type"].lower() in rules.damage_types:
        amount = f"{damage.compact(found['dice'])} {found['type'].lower()}"
        return [{"amount": amount, "to": ["damage"], "when": ["weapon"]}], *found.span()
    if found := _RESISTS.search(words):
        kinds = [word for word in re.findall(r"\w+", found[1].lower()) if word != "and"]
        if set(kinds) <= set(rules.damage_types):
            when = [f"damage {', '.join(kinds)}"]
            return [{"does": "resistance", "to": ["damage-taken"], "when": when}], *found.span()
    if found := _EDGE.search(words):
        bonuses, end = edges.read(found["edge"], words, found.end())
        if re.match(r"[.,]|$| and ", words[end:]):
            return bonuses, found.start(), end
    return [], 0, 0


def unrolled(words: str, rules: Ruleset, *, harms: bool) -> Outcome:
    """What a sentence brings with no roll. Damage is taken only if the entry `harms` by itself."""
    outcome = Outcome()
    words, added = _plain_amounts(_WHOLE_SPELL.sub(" ", words), rules)
    words = _take_gains(words, added, outcome)
    words = _take_damage(words, added, rules, outcome) if harms else words
    effect: Document = {"kind": "effect", "bonuses": []}
    if edge := re.search(r"(?i)until the (start|end) of your next turn,?", words):
        effect["duration"], words = f"user {edge[1].lower()}", words.replace(edge[0], "")
    elif span := re.search(r"(?i)\bfor (?:the next )?([1-9]\d? (?:round|minute|hour)s?)\b,?", words):
        effect["duration"] = span[1].lower()
    while (found := _bonus(words, rules))[0] and not PROVISO.search(words[: found[1]]):
        if re.match(r"(?i),? (?:if|while|when|unless|until|as long)\b", words[found[2] :]):
            break
        effect["bonuses"] += found[0]
        effect |= _of_the_user(re.sub(r"(?i)(?:gain|have) $", "", words[: found[1]]))
        words = words[: found[1]] + words[found[2] :]
    outcome.nodes += [effect] * bool(effect["bonuses"])
    state = re.search(r"(?i)^(?:a|the|one) [\w ]{0,20}creature you touch ((?:has the|becomes) .*)", words)
    outcome.rest = _take_effects(state[1], outcome) if state else words
    return outcome
