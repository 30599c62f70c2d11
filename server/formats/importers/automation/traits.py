"""Traits and reactions that play by rule, each known by its wording and with its own numbers."""

import re
from collections.abc import Callable

from domain.base import Document
from server.formats.importers.automation import edges
from server.formats.importers.automation.parts import Part
from server.formats.importers.automation.sentences import HARM, Phrases, damage_nodes
from server.formats.importers.prose import saves
from server.formats.importers.prose.damage import TYPE

TYPES = rf"(?:{TYPE})(?:(?:,? or |, )(?:{TYPE})){{0,12}}"
_TRAITS = Phrases[Callable[[re.Match[str], Part], Document]]()
_SURROUNDINGS = re.compile(r"(?i)\bin (sunlight|bright light|running water)|\bor (running water)")
_CIRCUMSTANCES = {
    r"while (?:it is )?bloodied": ["bloodied"],
    r"while in sunlight": ["has in sunlight"],
    r"while in bright light": ["has in bright light"],
    r"while it has more than one head": [],
    r"against any creature that doesn't have all its hit points": ["target wounded"],
    r"against a creature if at least one of the [\w -]{2,30}'s allies is within 5 [^,]*+": [
        "said ally beside the target"
    ],
    r"against any creature grappled by it": ["target has grappled from me"],
    r"in the first round of (?:a )?combat|during its first turn": ["round = 1"],
    r"against any creature it has surprised": ["target has surprised"],
    r"against any creature that hasn't taken a turn": ["not target has acted"],
    r"(?<=, )and (?=\.)|and any \w{3,20} within \d\d? f\w{1,3}\.? of it": [],
}
_STOPPED = "not regenerating"
_SUBJECT = re.compile(r"(?i)\W*(?:(?:the [\w -]{2,30}|it|she|he) +ha(?:s|ve) +)\W*")


def read(part: Part, text: str) -> tuple[Document, str]:
    """The fields of its feature, and the text without the sentences that those cover."""
    feature: Document = {}
    rest = text
    for pattern, reader in _TRAITS:
        for found in list(pattern.finditer(text))[:4]:
            if fields := reader(found, part):
                _merge(feature, fields)
                rest = rest.replace(found[0], "")
    for sentence in saves.sentences(rest)[:40]:
        if bonuses := _edges(sentence):
            _merge(feature, {"bonuses": bonuses})
            rest = rest.replace(sentence, "")
    if "nodes" not in feature and "'has in " in (written := str(feature)):
        places = {(a or b).lower() for a, b in _SURROUNDINGS.findall(text)}
        feature |= _entering(sorted(place for place in places if f"in {place}" in written))
    return feature, rest


def _merge(feature: Document, fields: Document) -> None:
    for key, value in fields.items():
        feature[key] = [*feature.get(key, ()), *value] if key in ("bonuses", "triggers") else value


def _entering(places: list[str]) -> Document:
    """There is no map, so using the trait says that its owner is in such a place, until that is cleared."""
    nodes = {place: [effect(f"in {place}", on_user=True, duration="fight")] for place in places}
    if len(places) < 2:
        return {"takes": "free", "affects": "self", "nodes": nodes[places[0]]} if places else {}
    options = [{"name": place.capitalize(), "nodes": nodes[place]} for place in places]
    return {"takes": "free", "affects": "self", "options": options}


def _edges(sentence: str) -> list[Document]:
    if len(sentence) > 400 or not (found := re.search(edges.EDGE, sentence, re.IGNORECASE)):
        return []
    bonuses, end = edges.read(found["edge"], sentence, found.end())
    rest, when = f"{sentence[: found.start()]} {sentence[end:]}", []
    for words, tests in _CIRCUMSTANCES.items():
        rest, count = re.subn(words, " ", rest, flags=re.IGNORECASE)
        when += tests * bool(count)
    return [b | {"when": [*b["when"], *when]} for b in bonuses] if _SUBJECT.fullmatch(rest) else []


def effect(name: str = "", /, **fields: object) -> Document:
    return {"kind": "effect"} | ({"condition": name} if name else {}) | fields


def damage_test(words: str) -> str:
    return f"damage {', '.join(re.findall(TYPE, words.lower()))}"


def trigger(moment: str, nodes: list[Document], *when: str, **fields: object) -> Document:
    return {"triggers": [{"on": moment, "when": list(when), "nodes": nodes, **fields}]} if nodes else {}


@_TRAITS.add(
    r"regains (\d{1,3}) hit points at the start of (?:each of )?(?:its|her|his) turns?([^.]*+)\.(?: point\.)?"
    rf"(?: if [\w -]{{2,30}} takes ({TYPES}) damage[^.]{{0,60}} doesn't function[^.]*+\.)?"
    r"( [\w -]{2,30} dies only if it starts its turn with 0 hit points[^.]*+\.)?"
)
def _regeneration(found: re.Match[str], _: Part) -> Document:
    amount, proviso, stopped_by, rises = found.groups()
    places = [f"in {(a or b).lower()}" for a, b in _SURROUNDINGS.findall(proviso)]
    if re.sub(r"(?i)if \w{2,3} has at least 1 hit(?: point)?|(?:and|if it) isn't in [\w ]+|\W", "", proviso):
        return {}
    hindrances = ", ".join([*[_STOPPED] * bool(stopped_by), *places])
    when = [*["not down"] * (not rises), *[f"not has {hindrances}"] * bool(hindrances)]
    feature = trigger("turn-start", [{"kind": "heal", "dice": amount}], *when)
    if stopped_by:
        stopped = effect(_STOPPED, duration="fight", until=["turn-start"])
        _merge(feature, trigger("damaged", [stopped], damage_test(stopped_by), f"not has {_STOPPED}"))
    return feature


@_TRAITS.add(
    r"if damage reduces [\w -]{2,30} to 0 hit points, it (?:must make|makes) a (\w{6,12}) saving throw "
    r"(?:with a DC of |\(DC )(\d\d?) ?(?:\+|plus) ?the damage taken([^.]*+)\.[^.]{0,60} drops to 1 "
    r"hit point instead"
)
def _fortitude(found: re.Match[str], _: Part) -> Document:
    when = [f"not {damage_test(found[3])}"] * bool(re.search(TYPE, found[3].lower()))
    when += ["not critical"] * ("critical" in found[3].lower())
    stays_up = [{"kind": "revive", "dice": "1"}]
    save = {"kind": "save", "ability": found[1].lower(), "dc": f"{found[2]}+@damage", "otherwise": stays_up}
    return trigger("falling", [save], *when)


@_TRAITS.add(
    r"takes (\d{1,3}) damage or less that would reduce it to 0 hit points, it is reduced to 1 hit point"
)
def _relentless(found: re.Match[str], part: Part) -> Document:
    stays_up, test = [{"kind": "revive", "dice": "1"}], f"damage <= {found[1]}"
    if not part.use.counted:
        return trigger("falling", stays_up, test)
    return trigger("falling", stays_up, test, cost=part.pool) | part.use.counted | {"pool": part.pool}


@_TRAITS.add(
    r"hits (?:it|the [\w -]{2,30}) with a melee attack(?: roll)?( while within 5 f\w{1,3}\.? of "
    rf"it)? takes ({HARM})"
)
def _hurts_attackers(found: re.Match[str], _: Part) -> Document:
    return trigger(
        "is-hit",
        damage_nodes(found[2]),
        "melee",
        *["not property reach"] * bool(found[1]),
        target="other",
    )


@_TRAITS.add(
    rf"subjected to ({TYPES}) damage, it (?:takes no damage and (?:instead )?)?regains a number of hit "
    r"points equal to"
)
def _absorption(found: re.Match[str], _: Part) -> Document:
    return {"bonuses": [{"to": ["damage-taken"], "does": "absorption", "when": [damage_test(found[1])]}]}


@_TRAITS.add(
    rf"if [\w -]{{2,30}} takes ({TYPES}) damage, it has {edges.EDGE}(?P<rolls>[^.]{{1,100}}) until the "
    r"end of its next turn"
)
def _aversion(found: re.Match[str], _: Part) -> Document:
    bonuses, _end = edges.read(found["edge"], found["rolls"], 0)
    return trigger(
        "damaged", [effect(duration="target end", bonuses=bonuses)] * bool(bonuses), damage_test(found[1])
    )


@_TRAITS.add(rf"takes ({HARM}) (?:if|when) it (start|end)s its turn (in sunlight|in running water)")
def _harmed_by_a_place(found: re.Match[str], _: Part) -> Document:
    return trigger(f"turn-{found[2].lower()}", damage_nodes(found[1]), f"has {found[3].lower()}")


@_TRAITS.add(r"make a (\w{6,12}) saving throw to take only half damage, [\w -]{2,30} instead takes no damage")
def _evasion(found: re.Match[str], part: Part) -> Document:
    when = [f"ability {found[1].lower()}", *["not incapacitated"] * ("ncapacitated" in part.text)]
    return {"bonuses": [{"to": ["save"], "does": "evade", "when": when}]}


@_TRAITS.add(
    r"automatically succeeds on saving throws against spells and other magical effects(, and the "
    r"attack rolls of spells)?"
)
def _proof_against_magic(found: re.Match[str], _: Part) -> Document:
    misses = [{"to": ["attack-against"], "does": "fails", "when": ["spell"]}] * bool(found[1])
    return {"bonuses": [{"to": ["save"], "does": "succeeds", "when": ["magical"]}, *misses]}


@_TRAITS.add(
    r"can't be affected or detected by spells of (\d)\w\w level or lower[^.]*+\. it has advantage on "
    r"saving throws against all other[^.]*+"
)
def _limited_immunity(found: re.Match[str], _: Part) -> Document:
    low = f"spell level <= {found[1]}"
    return {
        "bonuses": [
            {"to": ["save"], "does": "succeeds", "when": [low]},
            {"to": ["damage-taken"], "does": "immunity", "when": [low]},
            {"to": ["save"], "advantage": 1, "when": ["magical"]},
        ]
    }


@_TRAITS.add(
    r"attack rolls against [\w -]{2,30} (?:are made with|have) disadvantage(?:\.| unless [\w -]{2,40} "
    r"incapacitated)"
)
def _hard_to_hit(found: re.Match[str], _: Part) -> Document:
    when = ["not incapacitated"] * ("unless" in found[0])
    return {"bonuses": [{"to": ["attack-against"], "disadvantage": 1, "when": when}]}


@_TRAITS.add(r"(?<=and )magic can't put [\w ]{2,30} to sleep")
def _sleepless(_: re.Match[str], __: Part) -> Document:
    return {"bonuses": [{"to": ["condition"], "does": "immunity", "when": ["with sleep"]}]}


@_TRAITS.add(
    r"as a bonus action, [\w -]{2,30} can expend a spell slot to cause its melee weapon attacks to "
    r"[\w ]{0,12}deal "
    r"an extra \d\d? \((\d)d(\d\d?)\) (\w{4,12}) damage[^.]*+\. this benefit lasts until the end of "
    r"the turn\."
    r"[^.]*increases by 1d\2 for each level above 1st"
)
def _empowered_blows(found: re.Match[str], _: Part) -> Document:
    amount = f"(@steps+{found[1]})d{found[2]} {found[3].lower()}"
    bonus = {"amount": amount, "to": ["damage"], "when": ["melee", "weapon"]}
    nodes = [effect(on_user=True, duration="this turn", bonuses=[bonus])]
    return {"takes": "bonus-action", "slot": 1, "affects": "self", "nodes": nodes}


@_TRAITS.add(r"any hit [\w -]{2,30} scores against a surprised creature is a critical hit")
def _assassination(_: re.Match[str], __: Part) -> Document:
    return {"bonuses": [{"to": ["attack"], "does": "critical", "when": ["target has surprised"]}]}


@_TRAITS.add(r"^the [\w -]{2,30} (?:is invisible|has the invisible condition)\.")
def _invisible(_: re.Match[str], __: Part) -> Document:
    moments = (
        trigger(moment, [effect("invisible")], "not has invisible")
        for moment in ("fight-start", "turn-start")
    )
    return {"triggers": [one for moment in moments for one in moment["triggers"]]}


@_TRAITS.add(r"\. the [\w -]{2,30} can't regain hit points or gain temporary hit points")
def _never_heals(_: re.Match[str], __: Part) -> Document:
    return {"bonuses": [{"to": ["healing-taken"], "does": "blocks"}]}


@_TRAITS.add(
    r"(?:^|, )the [\w -]{2,30} (?:takes|can (?:use a bonus action to )?take) the ((?:dash|disengage"
    r"|hide|dodge|,? or |, )+) action"
)
def _nimble(found: re.Match[str], part: Part) -> Document:
    if part.section != "bonus-action" and "bonus action" not in part.text.lower():
        return {}
    names = ", ".join(re.findall(r"dash|disengage|hide|dodge", found[1].lower()))
    return {"bonuses": [{"to": ["actions"], "does": "bonus-action", "when": [f"with {names}"]}]}


@_TRAITS.add(
    r"can gain advantage on all melee weapon attack rolls[^.]{0,40}, but attack rolls against it have "
    r"advantage"
)
def _reckless(_: re.Match[str], __: Part) -> Document:
    bonuses = [
        {"advantage": 1, "when": ["melee", "weapon", "acting"]},
        {"advantage": 1, "to": ["attack-against"]},
    ]
    nodes = [effect(on_user=True, duration="user start", bonuses=bonuses)]
    return {"takes": "free", "affects": "self", "requires": ["acting"], "nodes": nodes}


@_TRAITS.add(rf"(?:deals?|takes) an extra ({HARM})(?![^.]{{0,40}}included)")
def _extra_damage(found: re.Match[str], part: Part) -> Document:
    """Where the table must see an ally beside the target, pressing the button is its word."""
    words = part.text.lower()
    if "within 5" in words and "ally" in words:
        requires = ["weapon", *["not disadvantage"] * ("disadvantage" in words)]
    elif "surprises a creature" in words:
        requires = ["round = 1", "target has surprised"]
    else:
        return {}
    once = bool(re.search(r"once (?:per|on each of its) turn|1/turn", f"{part.name.lower()} {words}"))
    nodes = damage_nodes(found[1])
    return {"takes": "free", "on": "hit", "once_a_turn": once, "requires": requires, "nodes": nodes}


@_TRAITS.add(
    r"(?:trigger: [\w -]{2,30} is hit by an? (?P<how>melee |ranged )?attack[^.]*+\. response: [\w -]{2,30} )?"
    r"adds (?P<amount>\d\d?) to its AC against (?:one (?P<how2>melee |ranged )?attack that would hit "
    r"it\.(?: to do so[^.]*+)?"
    r"|th\w{1,2} attack(?:, possibly causing [\w ]{2,12} to miss)?)"
)
def _parry(found: re.Match[str], part: Part) -> Document:
    if part.section != "reaction":
        return {}
    how = (found["how"] or found["how2"] or "").lower().split()
    return _for_one_roll("is-hit", how, {"amount": found["amount"], "to": ["armor-class"]})


@_TRAITS.add(
    r"trigger: [\w -]{2,30} is hit by a (melee|ranged) attack[^.]*+\. response: [\w -]{2,30} reduces "
    r"the damage it takes from the attack by \d\d? \(([\dd +]{3,20})\)"
)
def _deflection(found: re.Match[str], _: Part) -> Document:
    less = "-" + found[2].replace(" ", "").replace("+", "-")
    return _for_one_roll("would-be-damaged", [found[1].lower()], {"amount": less, "to": ["damage-taken"]})


def _for_one_roll(moment: str, requires: list[str], bonus: Document) -> Document:
    nodes = [effect(on_user=True, once=True, bonuses=[bonus])]
    return {"takes": "reaction", "on": moment, "requires": requires, "nodes": nodes}
