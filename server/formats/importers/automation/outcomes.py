"""What a hit or a save brings, as nodes: its sentences put together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from domain.base import Document
from server.formats.importers.automation import clauses, guards
from server.formats.importers.automation.sentences import HARM, Sentence, damage_nodes

_IF = re.compile(r"(?i)(?:and )?(if (?:the )?(?:target|it|creature) (?:is|has) [^,]{1,160}), ")
_CHARGE = re.compile(r"(?i) and the [\w -]{2,30} moved (\d\d)\+ feet straight toward it[\w ]{0,40}")
_BRANCH = re.compile(
    r"(?i)(?P<always>failure or success:|hit or miss:)|(?P<second>second failure:)"
    r"|(?P<badly>failure by (?P<by>\d\d?) or more:)"
    r"|(?P<failure>(?:first )?fail(?:ure)?:)|(?P<success>success:|pass:)"
)
_BADLY = re.compile(r"(?i)if the (?:target fails the )?sav(?:e|ing throw)(?: fails)? by (\d\d?) or more, ")
_SUCCESS = re.compile(r"(?i)on a successful save|if the saving throw is successful")
_HALF_ONLY = re.compile(
    r"(?i)half (?:as much |the )?(?:\w{3,12} )?damage(?: only)?(?:,? (?:and )?isn't [\w ]{1,40})?\.$"
)
_HALF_SAID = re.compile(
    r"(?i),? (?:or|and) half(?: as much)? on a success(?=\.)"
    r"|^\W*(?:halves(?: the damage)?|takes half damage)\W*$"
)
_FAILS_AGAIN = re.compile(r"(?i)on a failure|becoming \w{5,13} on a failure")
_OTHERWISE = re.compile(rf"(?i)(?:otherwise, the target|it otherwise) takes ({HARM})\.")
_DAMAGE_FIRST = re.compile(rf"(?i)^(?:{HARM},? )?and ")
_INSTANT = ("prone", "dead", "exhaustion")
_MOST_SENTENCES = 40


@dataclass
class Outcome:
    """`name` is the action's. `save` is the save node that these sentences follow, without its lists.

    A target that fails the test of being `weak` gets the nodes `on_the_strong` instead.
    """

    name: str
    save: Document | None = None
    has_damage: bool = True
    nodes: list[Document] = field(default_factory=list)
    on_success: list[Document] = field(default_factory=list)
    weak: str = ""
    on_the_strong: list[Document] = field(default_factory=list)
    immunity: str = ""
    charge: Document | None = None
    unread: list[str] = field(default_factory=list)
    _second: "Outcome | None" = None
    _badly: str = ""

    def read(self, sentences: list[str]) -> "Outcome":
        branch = "failure"
        self.unread += sentences[_MOST_SENTENCES:]
        for text in sentences[:_MOST_SENTENCES]:
            if marker := _BRANCH.match(text):
                branch, text = marker.lastgroup or "", text[marker.end() :].strip()
                self._badly = marker["by"] or ""
            elif self._second and _FAILS_AGAIN.match(text):
                branch = "second"
            if not text:
                continue
            if branch == "second" and self._second and "immune to" not in text:
                self._second.read([text])
            elif "immune to" not in text and (branch in ("success", "second") or _SUCCESS.match(text)):
                self.unread += [text] * (not _HALF_ONLY.search(text))
            else:
                self._add(text, always=branch == "always")
        return self

    def every_effect(self, nodes: list[Document] | None = None) -> Iterator[Document]:
        for node in self.nodes if nodes is None else nodes:
            if node["kind"] == "effect":
                yield node
                yield from self.every_effect(node.get("then", []))

    def all_unread(self) -> list[str]:
        return [*self.unread, *(self._second.unread if self._second else ())]

    def finished(self) -> list[Document]:
        """A first failure that can worsen lasts until the second save, whichever way that goes."""
        first = next(self.every_effect(), None)
        if first and self.save and self._second and self._second.nodes:
            first.pop("duration", None)
            end = {"kind": "end"}
            again = self.save | {"then": [end, *self._second.nodes], "otherwise": [end]}
            first.setdefault("triggers", []).append({"on": "turn-end", "nodes": [again]})
        return self.nodes

    def _add(self, whole: str, *, always: bool) -> None:
        text, when = whole, [f"failed by >= {self._badly}"] if self._badly else []
        if (otherwise := _OTHERWISE.fullmatch(text)) and self.weak and self.save:
            self.on_the_strong = damage_nodes(otherwise[1])
            return
        if badly := _BADLY.match(text):
            text, when = text[badly.end() :], [f"failed by >= {badly[1]}"]
        elif (guard := _IF.match(text)) and (
            tests := guards.of_condition(_CHARGE.sub("", guard[1]))
        ) is not None:
            text, when = text[guard.end() :], [*when, *tests]
            self.weak = next((test for test in tests if "hit points" in test), "")
            if _CHARGE.search(guard[1]):
                self._add_charge(text, when)
                return
        if self.save and (worse := _FAILS_AGAIN.search(text)) and worse.start() and "repeat" in text:
            self._second = Outcome(self.name, self.save).read([worse[0]])
            text = text[: worse.start()]
        if self.save and self.save.get("half"):
            text = _HALF_SAID.sub("", text)
        said = clauses.read(text)
        said.when += when
        if said.duration and said.unread and not (said.effects or said.bonuses or said.carrier):
            # The duration is that of something which is not understood, such as a lower speed.
            said = Sentence(unread=_DAMAGE_FIRST.sub("", text))
        is_drain = bool(said.marks.keys() & {"drains", "feeds"})
        unrolled = "extra" in said.marks or ("damage" in said.marks and (when or not self.has_damage))
        if unrolled or (always and not is_drain) or not self._join(said):
            self.unread.append(whole)
        elif said.unread:
            self.unread.append(whole if said.unread == text or (when and not said.effects) else said.unread)

    def _add_charge(self, text: str, when: list[str]) -> None:
        said = clauses.read(re.sub(r", and the [\w -]{2,30} can make .*", "", text))
        self.charge = {
            "when": when,
            "nodes": [*damage_nodes(said.marks.get("extra", "")), *said.effects],
        }
        self.unread += re.findall(r"the [\w -]{2,30} can make .*", text)

    def _join(self, said: Sentence) -> bool:
        """Add a sentence to the effects so far. False if it speaks of an effect that is not among them."""
        earlier = [effect for effect in self.every_effect() if effect["condition"] not in _INSTANT]
        named = [e for e in (*earlier, *said.effects) if e["condition"] == said.carrier]
        if not said.carrier:
            named = [effect for effect in said.effects if effect["condition"] == "possessed"]
        if said.carrier == "cursed" and not named:
            named = earlier[-1:]
        if said.carrier and not named:
            return False
        carrier = named[-1] if named else earlier[0] if "as long" in said.marks and earlier else None
        new = [effect for effect in said.effects if effect is not carrier]
        lasting = [effect for effect in new if effect["condition"] not in _INSTANT]
        holder = carrier or next(iter(lasting), None)
        if not holder and (said.bonuses or said.triggers) and (said.duration or not earlier):
            new.append(holder := {"kind": "effect", "condition": self.name.lower()})
            lasting.append(holder)
        tops = [effect for effect in self.nodes if any(effect is one for one in earlier)]
        holder = holder or next(reversed(tops), None)
        if not holder and (
            said.duration or said.until or said.escape or said.marks.keys() & {"repeat", "worsens"}
        ):
            return False
        self._place(said, carrier, new)
        if holder:
            self._describe(said, holder, lasting or [holder], earlier)
        self._add_drain(said)
        self.immunity = said.marks.get("immune", self.immunity)
        if "immune after" in said.marks and tops:
            tops[0].setdefault("triggers", []).append({"on": "ends", "nodes": [self.immune()]})
        return True

    def _place(self, said: Sentence, carrier: Document | None, new: list[Document]) -> None:
        for effect in said.effects if any(carrier is effect for effect in said.effects) else new:
            is_under = carrier is not None and effect is not carrier and effect["condition"] not in _INSTANT
            if said.when and not (is_under and carrier in said.effects):
                effect["when"] = said.when
            (carrier.setdefault("then", []) if carrier and is_under else self.nodes).append(effect)
        if any(effect["condition"] == "swallowed" for effect in said.effects):
            self.nodes.append({"kind": "end", "conditions": ["grappled"], "when": ["target has swallowed"]})

    def _describe(
        self, said: Sentence, holder: Document, these: list[Document], earlier: list[Document]
    ) -> None:
        for key in ("bonuses", "triggers"):
            if parts := getattr(said, key):
                holder.setdefault(key, []).extend(parts)
        for effect in these if said.duration else ():
            effect.setdefault("duration", said.duration)
        if said.until:
            sleeping = [
                e for e in (*earlier, *these) if e["condition"] == "unconscious" and "damaged" in said.until
            ]
            for effect in sleeping or these:
                effect["until"] = list(dict.fromkeys([*effect.get("until", ()), *said.until]))
        if said.escape:
            next((e for e in said.effects if e["condition"] == "grappled"), holder)["escape"] = said.escape
        if "once" in said.marks:
            holder["once"] = True
        if self.save and "repeat" in said.marks:
            holder["repeat"] = True
        if self.save and "repeat when hurt" in said.marks:
            again = self.save | {"otherwise": [{"kind": "end"}]}
            holder.setdefault("triggers", []).append({"on": "damaged", "nodes": [again]})
        if self.save and "worsens" in said.marks:
            self._second = self._second or Outcome(self.name, self.save)

    def _add_drain(self, said: Sentence) -> None:
        if "regains" in said.marks:
            self.nodes.append({"kind": "heal", "dice": said.marks["regains"], "on_user": True})
        for effect in self.every_effect() if "lasting drain" in said.marks else ():
            effect.pop("until", None)
        if not (kind := said.marks.get("drains") or said.marks.get("feeds")):
            return
        lost = {"amount": f"-@{kind}", "to": ["max-hit-points"]}
        nodes: list[Document] = [
            {"kind": "effect", "condition": "drained", "until": ["long-rest"], "bonuses": [lost]}
        ]
        if "feeds" in said.marks:
            nodes.append({"kind": "heal", "dice": f"@{kind}", "on_user": True})
        self.nodes += nodes
        if self.save and self.save.get("half"):
            self.on_success += nodes

    def immune(self) -> Document:
        return {
            "kind": "effect",
            "condition": f"immune to {self.name.lower()}"[:80],
            "duration": self.immunity,
        }
