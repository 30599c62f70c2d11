"""The body of a spell or a feature, sentence by sentence: its attack and its save, and what follows each."""

import copy
import re

from domain.base import Document
from domain.engine.ruleset import Ruleset
from server.formats.importers.entries import outcomes
from server.formats.importers.entries.outcomes import PROVISO, Outcome
from server.formats.importers.labels import ANY_SCORE, ability_of
from server.formats.importers.prose.saves import CONDITION, HALF

_ATTACK = re.compile(
    r"(?i)\b(?:you can (?:\w+ )?)?(?:make|making) (?:a|one|two|three|four) (?:melee|ranged) spell attacks?\b"
)
_SAVE = re.compile(
    rf"(?i)\b(?:(?:must|to) (?:each )?(?:succeed on|make)|makes?) (?:an? )?(?:DC (?P<dc>\d\d?) )?"
    rf"(?P<ability>{ANY_SCORE}) "
    r"sav(?:ing throw|e)s?(?: \(DC (?P<later_dc>\d\d?)\)| against your spell save DC)?"
)
_HIT = re.compile(r"(?i)^(?:on a hit|if (?:the attack|it|you) hits?|hit or miss)[,:] |^hit: ")
_FAILURE = re.compile(
    r"(?i)(?:^| )(?:on a failed sav(?:e|ing throw)|on a fail(?:ure)?\b|failure:"
    r"|if (?:it|the target|the creature|a creature) fails(?: (?:the|its|this) sav(?:e|ing throw))?(?=,)),?"
)
_SUCCESS = re.compile(r"(?i)^(?:on a success(?:ful sav(?:e|ing throw))?\b,?|success:|if it succeeds,)")
_HALVED = re.compile(
    r"(?i),? ?(?:(?:or|and) )?(?:takes? )?half (?:as much|the|that)?(?: ?(?:initial )?damage)?"
    r"(?: only)?(?: on a success(?:ful (?:one|save))?)?|the damage is halved"
)
_SPARED = re.compile(rf"(?i)(?:isn't|is not|aren't) (?:knocked )?(?:{CONDITION})|takes no damage")
_EACH_TURN = re.compile(r"(?i)\bat the end of each of (?:its|their) turns\b")
_AGAIN = re.compile(
    rf"(?i)(?:can )?(?:repeats? (?:the|this)|makes? (?:another|an?)) (?:(?P<ability>{ANY_SCORE}) )?"
    r"sav(?:ing throw|e)"
)
_ENDS = re.compile(r"(?i)\b(?:ending the|(?:spell|effect|condition) ends|no longer)\b")
_IN_THE_AREA = re.compile(r"(?i)\b(start|end)s its turn (?:there|in(?:side)? (?:the|that) \w+)")
_ANY_ROLL = re.compile(rf"(?i)(?:{ANY_SCORE}) sav|must (?:succeed|make)|\bcheck\b|spell attack")
_AT_ONCE = re.compile(
    r"(?i)when you cast (?:this|the) spell|^when (?:the|it) [\w ]{0,20}appears,"
    r"|^if (?:it|the target) can (?:hear|see) you(?: \([^()]*+\))?,"
)
_SAME_SAVE = re.compile(r"(?i)\b(?:also makes?|makes?) (?:this|that|the same) sav")


class Rolls:
    """`read` takes each sentence in turn, and gives what it made of it. `nodes` then holds the result."""

    def __init__(self, rules: Ruleset, *, lasts: bool, harms: bool) -> None:
        self.nodes: list[Document] = []
        self.is_zone = False
        self.of_targets = ""
        self._rules, self._lasts, self._harms = rules, lasts, harms
        self._attack: Document | None = None
        self._save: Document | None = None
        self._open: Document | None = None
        self._repeated = False
        self._read = 0
        self._was_unread = False

    def read(self, sentence: str, following: str) -> Outcome:
        """`following` are the next two sentences, which may say what passing a repeated save does."""
        self._read += 1
        if self._repeated and _SUCCESS.match(sentence) and _ENDS.search(sentence):
            return Outcome(doubt=bool(re.search(r"\d", sentence)))
        if outcome := self._repeat(sentence, following):
            return outcome
        for reader in (self._zone, self._hit, self._new_attack, self._new_save, self._result):
            if outcome := reader(sentence):
                return outcome
        if _ANY_ROLL.search(sentence):
            # What follows may hang on this roll, so none of it is taken as the result of an earlier one.
            self._open, self._was_unread = None, True
        if self._was_unread or self._attack or self._save:
            return Outcome(rest=sentence)
        outcome = outcomes.unrolled(
            sentence, self._rules, harms=self._harms and not self.nodes and self._read < 4
        )
        self.nodes += outcome.nodes
        self.of_targets += f" {sentence}" * bool(outcome.nodes)
        return outcome

    def _new_attack(self, sentence: str) -> Outcome | None:
        found = _ATTACK.search(sentence)
        if not found or self._attack or self._save or re.search(r"(?i)\bwhenever\b", sentence):
            return None
        self._attack = self._open = {"kind": "attack", "then": []}
        self.nodes.append(self._attack)
        lead = sentence[: found.start()]
        return Outcome(rest=lead + sentence[found.end() :], doubt=bool(PROVISO.search(lead)))

    def _hit(self, sentence: str) -> Outcome | None:
        found = _HIT.match(sentence)
        if not found or self._attack is None or self._open is not self._attack or "miss" in found[0]:
            return None
        words = sentence[found.end() :]
        save = _SAVE.search(words)
        outcome = outcomes.of_a_roll(words[: save.start()] if save else words, self._rules)
        self._attack["then"] += outcome.nodes
        if save and not PROVISO.search(words[: save.start()]):
            later = self._begin_save(save, self._attack["then"])
            return Outcome(rest=f"{outcome.rest} {later.rest}", doubt=outcome.doubt or later.doubt)
        return Outcome(rest=outcome.rest, doubt=outcome.doubt or bool(save))

    def _new_save(self, sentence: str) -> Outcome | None:
        found = _SAVE.search(sentence)
        if not found or self._save or self._was_unread or _EACH_TURN.search(sentence[: found.end() + 40]):
            return None
        lead, into = _AT_ONCE.sub("", sentence[: found.start()]), self.nodes
        if self._lasts and (edge := _IN_THE_AREA.search(lead)):
            into = self._zone_nodes(edge[1])
        elif PROVISO.search(lead) or (self._attack and not re.search(r"(?i)\beach creature\b", lead)):
            return None
        self.of_targets += f" {lead}"
        outcome = self._begin_save(found, into)
        return Outcome(rest=f"{lead} {outcome.rest}", doubt=outcome.doubt or into is not self.nodes)

    def _begin_save(self, found: re.Match[str], into: list[Document]) -> Outcome:
        ability = ability_of(found["ability"])
        self._save = self._open = {"kind": "save", "ability": ability, "half": False, "then": []}
        if dc := found["dc"] or found["later_dc"]:
            self._save["dc"] = int(dc)
        into.append(self._save)
        rest = found.string[found.end() :]
        return self._failed(rest) if re.match(r"(?i),? (?:or|taking)\b", rest) else Outcome(rest=rest)

    def _zone_nodes(self, edge: str) -> list[Document]:
        nodes: list[Document] = []
        self.nodes.append({"kind": "effect", "triggers": [{"on": f"turn-{edge.lower()}", "nodes": nodes}]})
        self.is_zone = True
        return nodes

    def _zone(self, sentence: str) -> Outcome | None:
        """Entering the area is the table's to see, so the sentence keeps its warning."""
        edge = _IN_THE_AREA.search(sentence)
        if not (edge and self._lasts and self._save and _SAME_SAVE.search(sentence)) or self.is_zone:
            return None
        self._zone_nodes(edge[1]).append(copy.deepcopy(self._save))
        return Outcome(doubt=True)

    def _failed(self, words: str) -> Outcome:
        assert self._save is not None
        if HALF.search(words) and re.search(r"(?i)success", words):
            self._save["half"], words = True, _HALVED.sub("", words, count=1)
        outcome = outcomes.of_a_roll(_FAILURE.sub(" ", words).replace("  ", " "), self._rules)
        self._save["then"] += outcome.nodes
        return outcome

    def _result(self, sentence: str) -> Outcome | None:
        if self._save is None or self._open is not self._save:
            return None
        if found := _SUCCESS.match(sentence):
            self._save["half"] |= bool(HALF.search(sentence) or re.search(r"(?i)takes half\.", sentence))
            return Outcome(rest=_SPARED.sub("", _HALVED.sub("", sentence[found.end() :], count=1)))
        if _FAILURE.search(sentence) and not self._save["then"]:
            return self._failed(sentence)
        if not self._save["then"] and re.match(r"(?i)whenever a target that fails this sav", sentence):
            outcome = outcomes.unrolled(sentence, self._rules, harms=False)
            self._save["then"] += outcome.nodes
            return outcome
        return None

    def _repeat(self, sentence: str, following: str) -> Outcome | None:
        turn, again = _EACH_TURN.search(sentence), _AGAIN.search(sentence)
        if not (turn and again and self._save):
            return None
        if again["ability"] and ability_of(again["ability"]) != self._save["ability"]:
            return None
        effects = [
            node for node in self._save["then"] if node["kind"] == "effect" and node.get("duration") != "none"
        ]
        ends = _ENDS.search(f"{sentence} {following}") and not re.search(
            r"(?i)three times", f"{sentence} {following}"
        )
        if not effects or not ends or re.search(r"(?i)\bif\b", sentence):
            return None
        for effect in effects:
            effect["repeat"] = True
        self._open, self._repeated = None, True
        rest = sentence.replace(turn[0], "").replace(again[0], "")
        for effect in effects:
            rest = re.sub(rf"(?i)\b{effect.get('condition', 'condition')}\b", "", rest)
        return Outcome(rest=rest)
