"""From the text of one action to the fields of an attack, and what of it they do not cover."""

import re
from dataclasses import dataclass, field

from domain.base import Document
from domain.dice import expressions
from server.formats.importers.prose import damage, saves
from server.formats.importers.prose.damage import Damage

OPENER = re.compile(
    r"\b(?P<how>melee(?: or |/)ranged|ranged or melee|melee|ranged) ?(?P<with>weapon|spell|magic(?:al)?)? ?"
    r"attack(?: roll)? ?[:.,]? ?(?=[+-]? ?\d|[+-]|automatic|bonus)"
    r"|(?:\b(?:weapon |spell )?attack(?: roll)?: ?)(?=[+-] ?\d)|(?<![\w(])(?=[+-] ?\d\d? to hit(?! with))",
    re.IGNORECASE,
)
_TO_HIT = re.compile(r"([+-]?) ?(\d\d?)(?![\dd]| ?\+| plus)(?: ?to ?hit)?", re.IGNORECASE)
_FEET = r"(?: ?(?:ft\b\.?|feet|foot|'))"
_REACH = re.compile(r"(?i)reach:? ?(\d{1,3})(?![\d/])")
_RANGE = re.compile(
    rf"(?i)range[d:]? ?\(?(\d{{1,4}}){_FEET}?(?: ?/ ?(\d{{1,4}}))?|reach (\d{{1,4}})/(\d{{1,4}})"
)
_HIT = re.compile(r"(?i)(?<!to )(?<!to)\bhit(?: ?[:.] ?| (?=\d))|\bon a hit[,:] ?|\bdamage: ?")
_TAKES = re.compile(r"(?i)(?:(?:the target|the creature|it) (?:takes|deals) )?")
SHAPE = re.compile(
    r"(?i)(?<!\d)(\d{1,4})[- ]{0,2}(?:foot|feet|ft\.?)[- ]{0,2}(?:long,? |radius,? )?"
    r"(?:\d{1,3}[- ]foot[- ](?:wide|high|tall),? )?(cone|line|cube|sphere|cylinder|emanation|radius|square)"
)
_WITHIN = re.compile(rf"(?i)\b(?:each|all|every|any)\b[^.]{{1,80}}?within (\d{{1,4}}){_FEET}")
_HEALS = re.compile(rf"(?i)\b(?:target|creature) (?:magically )?regains (?:{damage.AMOUNT}) hit points")
_LATER = re.compile(
    r"(?i)\b(?:while|until|when|whenever|at the (?:start|end)|moved|reduce[sd]|damage or more"
    r"|critical|advantage"
    r"|as an action|is attached|fails)\b"
)
_PLAIN_LEAD = re.compile(
    r"(?i)\W{0,3}(?:if the target is a creature, )?(?:and )?(?:(?:(?:the )?(?:target|creature)|it) )?"
    r"(?:makes an? |must (?:then |also )?(?:(?:succeed|make|pass)(?: on)? an? ?"
    r"|make the following saving throw\.)"
    r"|is subjected to the following effect\.)?"
)
_CERTAIN = re.compile(
    r"(?i)(?:the|each|that|one) (?:target|creature)(?: (?:with)?in [\w' -]{3,40}?)? takes (?=\d)"
)
_CHOSEN = re.compile(r"(?i)\b(?:one|two) of the following\b|\bfollowing (?:additional )?effects\b")
_OWN_SAVE = re.compile(r"(?i)damage or more|with a successful|takes damage,|it can make an? $")
_LAYOUT = re.compile(r"</?(?:[biu]|em|strong|p|br|span) ?/?>")


@dataclass
class ParsedAction:
    """`doubts` are what was read, but may be wrong.

    `follows` is the text after an attack's damage, or all that of a save, which `automation` goes on to read.
    Any other text that the fields do not cover is `unread`.
    """

    fields: Document = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    doubts: list[tuple[str, str]] = field(default_factory=list)
    follows: str = ""

    def doubt(self, why: str, words: str) -> None:
        self.doubts.append((why, words))

    def add(self, dealt: Damage) -> None:
        self.fields |= dealt.fields()
        self.unread += dealt.unread
        self.doubts += dealt.doubts


def read(text: str) -> ParsedAction | None:
    """`None` if the text holds nothing to roll."""
    text = damage.unscanned(_LAYOUT.sub("", text))
    opener = OPENER.search(text, 0, 200)
    if opener and not saves.SAVE.search(text, 0, opener.start()):
        return _attack(text.replace("\n", " "), opener)
    saving = saves.read(text)
    if saving and (
        saving.save["half"]
        or (saving.damage and "no damage" in saving.lead)
        or not _OWN_SAVE.search(saving.lead)
    ):
        return _save_action(text, saving)
    if (heals := _HEALS.search(text)) and (written := damage.compact(heals["dice"] or heals["bare"])):
        return ParsedAction({"healing": written}, saves.sentences(text[heals.end() :]))
    return None


def _attack(text: str, opener: re.Match[str]) -> ParsedAction | None:
    bonus = _TO_HIT.match(text, opener.end())
    if bonus is None:
        return None
    found = ParsedAction({"to_hit": int(bonus[1] + bonus[2])}, saves.sentences(text[: opener.start()]))
    label = _HIT.search(text, bonus.end(), bonus.end() + 300)
    unlabelled = next((f for f in damage.PART.finditer(text, bonus.end()) if f["type"] or f["dice"]), None)
    if unlabelled and (not label or unlabelled.start() < label.start()):
        label = None
    head_end = label.start() if label else unlabelled.start() if unlabelled else len(text)
    head = text[bonus.end() : head_end]
    found.fields |= distances(head, (opener["how"] or "").lower(), found)
    if (opener["with"] or "weapon").lower() != "weapon":
        found.fields.setdefault("properties", []).append("magical")
    found.unread += re.findall(r"\([^()]*+\)", head)
    takes = _TAKES.match(text, label.end() if label else head_end)
    assert takes is not None
    rest = text[takes.start() :]
    if dealt := damage.read(text, takes.end()):
        found.add(dealt)
        dice = dealt.parts[0].dice
        bonus_to_damage = sum(term.number for term in expressions.parse(dice) if "d" in dice)
        if bonus_to_damage > max(0, found.fields["to_hit"]):
            found.doubt("its bonus to hit is less than its bonus to damage, so may be a misprint", text)
        rest = text[dealt.end :]
    elif re.match(r"\d|$", rest):
        found.doubt("its damage was not understood, so the DM is asked for it", rest or text)
        rest = ""
    found.follows = rest.lstrip(" .,;)—")
    _add_save(found)
    only_hits = not dealt and "save" not in found.fields
    if only_hits and rest and not damage.PART.search(saves.sentences(rest + " x")[0]):
        # A web or a grab does no damage, and the DM should not be asked for any.
        found.fields["damage"] = "0"
    return found


def distances(head: str, how: str, found: ParsedAction) -> Document:
    fields: Document = {}
    if reach := _REACH.search(head):
        fields["reach"] = int(reach[1])
    if span := _RANGE.search(head):
        bands = [int(feet) for feet in span.groups() if feet]
        if bands != sorted(bands):
            found.doubt("its range was not understood", span[0])
        elif how == "melee" and not reach and len(bands) == 1:
            fields["reach"] = bands[0]
        else:
            fields["range"] = "/".join(map(str, bands))
    if how == "ranged" and "range" not in fields and reach:
        fields["range"] = str(fields.pop("reach"))
    if "range" in fields and ("reach" in fields or "melee" in how):
        fields["properties"] = ["thrown"]
    elif "range" in fields or how == "ranged":
        fields["properties"] = ["ranged"]
    return fields


def _add_save(found: ParsedAction) -> None:
    """A save that follows the hit at once joins the attack. One that depends on a later event stays text."""
    saving = saves.read(found.follows, on_hit=True)
    if saving is None:
        return
    before, lead = saving.before, saving.lead
    if before and not lead:
        before, lead = before[:-1], before[-1]
    if (
        len(before) > 1
        or _CHOSEN.search(" ".join((*before, lead)))
        or _LATER.search(lead)
        or (saving.damage and re.search(r"(?i)\bif (?!the target is)", lead))
    ):
        return
    found.fields["save"] = saving.save
    if saving.damage:
        saving.damage.instead = {}
        saving.save |= saving.damage.fields()
        found.doubts += saving.damage.doubts


def _save_action(text: str, saving: saves.ParsedSave) -> ParsedAction:
    # A sentence whose damage is rolled is named only if it says more than that.
    unrolled = [one for one in saving.before if one != saving.damage_from and damage.PART.search(one)]
    found = ParsedAction(
        {"save": saving.save}, unrolled + [saving.damage_from] * saving.says_more, follows=text
    )
    # What comes after the save's own sentence may be the area of something else.
    text = " ".join((*saving.before, saving.sentence))
    if shape := SHAPE.search(text):
        found.fields["area"] = f"{shape[1]} ft {shape[2].lower()}"
    elif line := re.search(r"line (?:of \w{1,20} )?(?:that is )?(\d{1,4}) (?:feet|ft\.) long", text):
        found.fields["area"] = f"{line[1]} ft line"
    elif within := _WITHIN.search(text, 0, 600):
        found.fields["area"] = f"within {within[1]} ft"
    dealt = saving.damage
    certain = None if dealt else _CERTAIN.match(saving.lead)
    if certain and (dealt := damage.read(saving.lead, certain.end())):
        saving.save["full"] = True
        is_plain = _PLAIN_LEAD.fullmatch(saving.lead, dealt.end)
        found.unread += dealt.unread if is_plain else [saving.sentence]
    elif not dealt and damage.PART.search(saving.lead.rstrip() + " x"):
        found.unread.append(saving.sentence)
    if dealt:
        dealt.instead = {}
        found.fields |= dealt.fields()
        found.doubts += dealt.doubts
        if "condition" in saving.save:
            # Without an area, damage beside a condition would make it an attack roll.
            found.fields.setdefault("area", "its targets")
    return found
