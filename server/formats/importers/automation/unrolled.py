"""Actions with no attack roll or save of their own: swallowing, vanishing, healing oneself, a shield."""

import re

from msgspec.structs import replace

from domain.base import Document
from domain.model.creatures import Weapon
from server.formats.importers.automation import edges, guards, riders
from server.formats.importers.automation.outcomes import Outcome
from server.formats.importers.automation.sentences import HARM, damage_node, damage_nodes
from server.formats.importers.automation.traits import effect
from server.formats.importers.prose import damage, multiattack, saves

_SWALLOWS = re.compile(
    r"(?i)makes one [\w ]{2,30} attack against (?P<whom>[^.]{1,80})\. if the attack hits, "
    r"[^.]*swallowed[^.]*+\."
)
GULPS = re.compile(r"(?i)the [\w -]{2,30} (?:swallows|engulfs) an? ")
_VANISHES = re.compile(
    r"(?i)(?:turns invisible|become invisible|have the invisible condition) until [^.]{0,160}concentration"
)
_HEALS = re.compile(rf"(?i)^the [\w -]{{2,30}} regains \d{{1,3}} \(({damage.DICE})\) hit points\.")
_DRAINS = re.compile(
    rf"(?i)^one creature [\w -]{{1,40}} takes ({HARM}), and [\w -]{{2,30}} regains hit points equal to "
    r"the damage[^.]*+\."
)
_BURSTS = re.compile(rf"(?i)each creature (within \d\d? )feet [\w ]{{1,40}} takes ({HARM})\.")
_NO_HEALING = re.compile(
    r"(?i)creatures (within \d\d? )feet [^.]{1,120} can't regain hit points until the end of [^.]*+\."
)
_TEMPORARY = re.compile(rf"(?i)gains \d{{1,3}} \(({damage.DICE})\) temporary hit points")
_ARMOR = re.compile(r"(?i)gains a \+(\d) bonus to (?:its )?AC\b|its AC increases by (\d)")
_UNTIL = re.compile(r"(?i)until the (start|end) of (?:its|the [\w -]{2,30}'s) next turn")
_LEADS = re.compile(
    r"(?i)^for 1 minute, [^.]{1,260}attack roll or a saving throw\. the creature can add a (d\d\d?) "
    r"to its roll"
)


def read(text: str, name: str, weapons: list[Weapon]) -> tuple[Weapon, list[str]] | Document | None:
    """An attack and what it leaves unread, or a feature's fields."""
    if found := _SWALLOWS.search(text):
        bites = {weapon.name: weapon for weapon in weapons if weapon.to_hit is not None and weapon.damage}
        if not (named := multiattack.pointed_at(found[0], bites)):
            return None
        bite, fits = bites[named[0]], guards.of_targets(found["whom"])
        inside = Outcome(name).read(["The target is swallowed.", *saves.sentences(text[found.end() :])])
        then = [
            *damage_node(bite.damage, bite.damage_type),
            inside.nodes[0] | {"when": fits},
            *inside.nodes[1:],
        ]
        return riders.with_nodes(
            replace(bite, name=name, notes=text), [{"kind": "attack", "then": then}]
        ), inside.unread
    if GULPS.match(text):
        inside = Outcome(name).read(saves.sentences(text))
        return {"nodes": inside.nodes, "left": riders.left_of(inside.unread)} if inside.nodes else None
    if _VANISHES.search(text):
        ends = ["attacks", *["casts"] * ("casts a spell" in text)]
        return {
            "concentration": True,
            "affects": "self",
            "nodes": [effect("invisible", on_user=True, until=ends)],
        }
    if found := _HEALS.match(text):
        return {"affects": "self", "nodes": [{"kind": "heal", "dice": found[1], "on_user": True}]}
    if found := _DRAINS.match(text):
        return {"nodes": [*damage_nodes(found[1]), {"kind": "heal", "dice": "@damage", "on_user": True}]}
    if "DC" not in text and (found := _BURSTS.search(text)):
        return {"area": f"{found[1]}ft", "nodes": damage_nodes(found[2])}
    if found := _NO_HEALING.search(text):
        blocked = effect(duration="user end", bonuses=[{"to": ["healing-taken"], "does": "blocks"}])
        return {"area": f"{found[1]}ft", "nodes": [blocked]}
    if found := _LEADS.match(text):
        led = effect(
            duration="1 minute",
            until=["source-incapacitated"],
            bonuses=[{"amount": f"1{found[1]}", "to": ["attack", "save"]}],
        )
        return {"area": "its allies", "affects": "friend", "nodes": [led]}
    return _boon(text)


def _boon(text: str) -> Document | None:
    temporary, armor, until = _TEMPORARY.search(text), _ARMOR.search(text), _UNTIL.search(text)
    if not (temporary or (armor and until)) or re.search(r"(?i)trigger:|\bif\b|\bwhen\b|\bDC\b", text):
        return None
    bonuses: list[Document] = [{"amount": armor[1] or armor[2], "to": ["armor-class"]}] if armor else []
    if edge := re.search(f"has {edges.EDGE}", text, re.IGNORECASE):
        bonuses += edges.read(edge["edge"], text, edge.end())[0]
    nodes: list[Document] = [{"kind": "temp-hit-points", "dice": temporary[1]}] if temporary else []
    if bonuses and until:
        nodes.append(effect(duration=f"user {until[1].lower()}", bonuses=bonuses))
    return {"affects": "friend" if re.search(r"(?i)creature|target|\bally", text) else "self", "nodes": nodes}
