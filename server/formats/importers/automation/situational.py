"""Auras and charges, which depend on what only the table can see: who stands where, and who moved."""

import re

from domain.base import Document
from domain.engine import entry_fields
from domain.model.creatures import Weapon
from server import rules
from server.formats.importers.automation import edges, riders
from server.formats.importers.automation.parts import Part
from server.formats.importers.automation.sentences import HARM, damage_nodes
from server.formats.importers.automation.traits import effect, trigger
from server.formats.importers.prose import attacks, multiattack

_FEET = re.compile(r"(?i)within (\d{1,3}) f|(\d{1,3})-foot")
_OWN_TURN = r"at the (?P<edge>start|end) of (?:each of )?(?:its|the [\w -]{2,30}'s) turns?"
_BURNS = re.compile(
    rf"(?i){_OWN_TURN}, (?:each creature (?:[^.]|\. of){{1,120}}? takes (?P<harm>{HARM})"
    rf"|the [\w -]{{2,30}} deals (?P<grip>{HARM}) to any creature[^.]{{0,40}} grappling it)[^.]*+\."
)
_SAVES_INSIDE = re.compile(
    rf"(?i)\b(?P<own>start|end)s its turn (?:with)?in\b|emanation [\w ]{{1,50}} {_OWN_TURN}"
)
_RALLIES = re.compile(
    rf"(?i)while in a \d\d?-foot emanation [\w -]{{1,60}}, [\w -]{{2,30}} and its allies have {edges.EDGE}"
)
_BURSTS = re.compile(r"(?i)(?:when the [\w -]{2,30} dies|the [\w -]{2,30} explodes when it dies)")
_CHARGE = re.compile(
    r"(?i)if the [\w -]{2,30} moves at least \d\d f\w{1,3}\.? straight toward an? \w{6,8} and then "
    r"hits it with "
    r"(?P<weapon>[\w ]{2,40}?) on the same turn, "
)


def aura(part: Part, text: str) -> tuple[Document, str] | None:
    """The feature, and the text that it leaves. At its moment, the DM is asked who is near."""
    awake = ["not incapacitated"] * ("incapacitated" in text.lower())
    if found := _BURNS.search(text):
        when = ["has grappled or target has grappled from me"] if found["grip"] else awake
        nodes = damage_nodes(found["harm"] or found["grip"])
        burns = trigger(f"turn-{found['edge'].lower()}", nodes, *when, target="near")
        return burns, text.replace(found[0], "")
    if found := _RALLIES.search(text):
        bonuses, _ = edges.read(found["edge"], text, found.end())
        own, shared = (
            [bonus | {"when": [*bonus["when"], f"not {who}incapacitated"]} for bonus in bonuses]
            for who in ("", "source ")
        )
        reminder = {"on": "turn-start", "when": ["round = 1"], "nodes": [{"kind": "remark"}]}
        return _zone(text, bonuses=shared) | {"bonuses": own, "affects": "friend", "triggers": [reminder]}, ""
    found = _SAVES_INSIDE.search(text) or _BURSTS.match(text)
    if not found or not (rider := _rider(part, text)) or not rider.save_nodes:
        return None
    save = rider.save_nodes[0]
    if found.re is _BURSTS:
        return trigger("dies", [save], target="near"), " ".join(rider.unread)
    if rider.unread or not save["then"]:
        save["then"].append({"kind": "remark"})
    when = [*awake, *save["when"]]
    if not found["own"]:
        return trigger(f"turn-{found['edge'].lower()}", [save], *when, target="near"), ""
    # Where the others start their turns is settled once its owner has moved, so one question a round will do.
    moment, name = f"turn-{found['own'].lower()}", part.name.lower()
    inside = [{"on": moment, "when": ["not source incapacitated"] * bool(awake), "nodes": [save]}]
    for_a_round = effect(duration="fight", until=[moment, "source-dies"], triggers=inside)
    # The next turn does not wait for the answer, so whoever is acting by then saves at once.
    nodes = [for_a_round | {"when": ["not target acting"]}, save | {"when": ["target acting"]}]
    nodes = nodes if moment == "turn-start" else [for_a_round]
    asked = trigger("turn-end", nodes, *when, f"not target has {name} from me", target="near")
    return _zone(text, triggers=inside) | asked, ""


def _zone(text: str, **inside: object) -> Document:
    """Those who are named as its targets are inside it until they are cleared."""
    feet = _FEET.search(text)
    area = f"within {feet[1] or feet[2]} ft" if feet else "beside it"
    return {
        "takes": "free",
        "area": area,
        "nodes": [effect(duration="fight", until=["source-dies"], **inside)],
    }


def _rider(part: Part, text: str) -> riders.Rider | None:
    """A trait whose failure brought no damage or condition was not stored as an attack."""
    parsed = None if part.attack else attacks.read(text)
    if parsed and "save" in parsed.fields:
        return riders.read(
            entry_fields.read_weapon({"name": part.name, **parsed.fields}, rules.DEFAULT), text
        )
    return riders.read(part.attack, text) if part.attack else None


def charge(part: Part, text: str, weapons: list[Weapon]) -> Document | None:
    """A button after a hit with the weapon, since only the table knows how far its owner moved."""
    found = _CHARGE.match(text)
    if not found:
        return None
    rest = text[found.end() :]
    extra = re.match(rf"(?i)the target takes an extra ({HARM})\.?", rest)
    nodes = damage_nodes(extra[1]) if extra else []
    unread = [rest[extra.end() if extra else 0 :].strip()]
    if part.attack:
        if not (rider := riders.read(part.attack, text)) or not rider.save_nodes:
            return None
        nodes, unread = (
            [*nodes, *rider.save_nodes],
            [words for words in rider.unread if "on the same turn" not in words],
        )
    named = multiattack.pointed_at(
        f"makes {found['weapon']}", [w.name for w in weapons if w.to_hit is not None]
    )
    return (
        after_a_hit(named[0] if named else "", [], nodes) | {"left": riders.left_of(unread)}
        if nodes
        else None
    )


def after_a_hit(weapon: str, when: list[str], nodes: list[Document]) -> Document:
    requires = ["acting", f"with {weapon.partition(' (')[0].lower()}" if weapon else "melee", *when]
    return {"takes": "free", "on": "hit", "once_a_turn": True, "requires": requires, "nodes": nodes}
