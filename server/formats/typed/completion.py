"""Completing a typed line, from only what the sender may see."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import pairwise

from domain import decide, names
from domain.corrections.action_outcome import outcome_at
from domain.corrections.made_rolls import MadeRoll, rolls_of
from domain.corrections.roll_corrections import roll_meant
from domain.dice import expressions
from domain.dice.expressions import Plan
from domain.engine import statblocks
from domain.engine.decision import Context, Decision
from domain.engine.ruleset import Move
from domain.engine.settings import setting_fields
from domain.engine.situation import imagined
from domain.fields import Field
from domain.mechanics import (
    ammunition,
    casting,
    creature_nodes,
    economy,
    editing,
    equipping,
    payments,
    repertoire,
)
from domain.mechanics.prompts import SERVER_ROLLS
from domain.mechanics.repertoire import Usable
from domain.model.activities import activity_of, every_node
from domain.model.commands import CastSpell, Command, CorrectAction, MakeMove, Using
from domain.model.creatures import ABILITIES, CHECKS, Weapon
from domain.model.state import DM, Circumstances, Combatant, Prompt
from domain.refusal import Refusal
from projections.audience import Audience
from projections.secrecy import Sight
from projections.views.switches import switches
from server.formats.typed.grammar import ENEMY, FLAGS, VERBS, Slot, Verb
from server.formats.typed.words import MAX_LINE, Word, split
from server.protocol import Completion, Suggestion

_MOST = 30
Offers = Iterable[tuple[str, str]]


def complete(
    line: str,
    sight: Sight,
    audience: Audience,
    context: Context,
    library: Callable[[str, int], Offers] = lambda typed, most: (),
) -> Completion:
    """`library` gives its best matches for a name after `add`."""
    if line.lstrip().lower() == "/combat":
        line += " "
    words = split(line, unfinished=True)
    # A space ends a word, unless it follows a comma or is within quotation marks.
    typing = bool(words) and len(split(f"{line[: MAX_LINE - 1]}x", unfinished=True)) == len(words)
    last = words.pop() if typing else Word([""], len(line))
    name = _name_to_add(words, last, typing=typing) if audience.is_dm else []
    if name:
        # The name may have been typed with its spaces.
        words = words[: len(words) + 1 - len(name)]
        last = Word([" ".join(word.text for word in name)], name[0].start)
    line_so_far = _PartialCommand(decide.begin(sight.fight, context), list(sight.prompts(audience)))
    usage, offers = line_so_far.offers(words, last)
    typed = names.fold(last.items[-1])
    listed = {names.fold(item) for item in last.items[:-1]}
    matching = [
        (word, hint) for word, hint in offers if typed in names.fold(word) and names.fold(word) not in listed
    ]
    matching.sort(key=lambda offer: not names.fold(offer[0]).startswith(typed))
    if name:
        here = {names.fold(word) for word, _ in matching}
        matching += (offer for offer in library(last.text, _MOST) if names.fold(offer[0]) not in here)
    start = line[: last.start]
    suggestions = (Suggestion(word, f"{start}{_written(word)} ", hint) for word, hint in matching[:_MOST])
    return Completion(usage, tuple(suggestions))


def _name_to_add(words: list[Word], last: Word, *, typing: bool) -> list[Word]:
    """The words of the name after `add`, while that is what is being typed."""
    if not words or words[0].text.lower() != "add" or last.text.startswith("-"):
        return []
    given = words[2:] if len(words) > 1 and words[1].text.isdigit() else words[1:]
    is_count = len(words) == 1 and last.text.isdigit()
    if is_count or (given and not typing) or any(word.flag or len(word.items) > 1 for word in (*given, last)):
        return []
    return [*given, last]


def _written(word: str) -> str:
    edge, colon, name = word.partition(":")
    if colon and edge in ("start", "end"):
        return f"{edge}:{names.typeable(name)}"
    return word if word.startswith("--") else names.typeable(word)


def _choices(field: Field) -> tuple[str, ...]:
    return ("on", "off") if field.kind.control == "switch" else field.kind.choices


def _about(entry: Weapon) -> str:
    level = "" if not entry.is_spell else f"level {entry.level}" if entry.level else "cantrip"
    return ", ".join(filter(None, (level, entry.casting_time or entry.takes.replace("-", " "))))


class _PartialCommand:
    def __init__(self, decision: Decision, prompts: list[Prompt]) -> None:
        self.decision = decision
        self.prompts = [prompt for prompt in prompts if decision.runs(prompt.who)]
        self.given: dict[str, str] = {}

    def offers(self, words: list[Word], last: Word) -> tuple[str, Offers]:
        is_dm = self.decision.sender.is_dm
        if words and words[0].text.lower() == ENEMY.name:
            if len(words) == 1:
                return ENEMY.usage, self._for(ENEMY.arguments[0])
            self.given["actor"], words = words[1].text, words[2:]
        if not words:
            verbs = (*VERBS.values(), ENEMY)
            return "", [(verb.name, verb.about) for verb in verbs if is_dm or not verb.dm_only]
        verb = VERBS.get(words[0].text.lower())
        if verb is None or (verb.dm_only and not is_dm):
            return "", ()
        slot, is_flag = self._next_slot(verb, words[1:])
        if slot is not None and (is_flag or not last.text.startswith("-")):
            faces = self._faces(slot)
            offers = self._for(slot)
            if verb.name == "answer" and slot.offers == "asked" and not is_dm:
                # A player need not say whose prompt it is.
                value = verb.arguments[1]
                faces, offers = self._faces(value), [*self._for(value), *offers]
            return (f"Faces: {faces}" if faces else verb.usage), offers
        flags = [
            flag for flag in verb.flags if FLAGS[flag].field not in self.given and (is_dm or flag != "force")
        ]
        return verb.usage, [(f"--{flag}", FLAGS[flag].usage) for flag in flags]

    def _next_slot(self, verb: Verb, words: list[Word]) -> tuple[Slot | None, bool]:
        arguments = list(verb.arguments)
        if verb.name == "add" and not (words and words[0].text.isdigit()):
            arguments.pop(0)
        flag: Slot | None = None
        for before, word in pairwise([Word([""], 0), *words]):
            if word.flag in verb.flags:
                slot = FLAGS[word.flag]
                self.given[slot.field] = ""
                flag = None if slot.shape in ("switch", "count") else slot
            elif before.flag in FLAGS and FLAGS[before.flag].shape == "count" and word.text.isdigit():
                continue
            elif flag or arguments:
                self.given[(flag or arguments.pop(0)).field] = word.text
                flag = None
        return flag or next(iter(arguments), None), flag is not None

    def _actor(self) -> Combatant | None:
        with suppress(Refusal):
            return self.decision.actor_if_any(Command(actor=self.given.get("actor") or None))
        return None

    def _named(self) -> list[Combatant]:
        typed = self.given.get("targets") or self.given.get("target") or self.given.get("who") or ""
        with suppress(Refusal):
            return self.decision.find_all(tuple(typed.split(",")))
        return []

    def _prompt(self) -> Prompt | None:
        is_dm = self.given.get("who", "").lower() == DM
        ids = [DM] if is_dm else [combatant.id for combatant in self._named()]
        waiting = (p for p in self.prompts if p.who in ids or "who" not in self.given)
        return max(waiting, key=lambda p: p.depth, default=None)

    def _faces(self, slot: Slot) -> str:
        """The range of each die that this slot takes."""
        dice: Iterable[int] = ()
        if slot.offers == "answer" and (prompt := self._prompt()):
            dice = prompt.dice
        elif "line" in self.given:
            with suppress(Refusal):
                dice = self._roll_meant().dice if slot.offers == "faces" else ()
        elif slot.offers.endswith("faces") and (plan := self._plan(damage=slot.offers != "faces")):
            dice = plan.dice
        return ", ".join(f"d{sides} (1-{sides})" for sides in list(dice)[:_MOST])

    def _rolls_made(self) -> list[MadeRoll]:
        """The rolls of the log line that is being corrected."""
        with suppress(Refusal):
            rules = self.decision.rules
            return rolls_of(outcome_at(self.decision.history, self._number("line") or 0, rules), rules)
        return []

    def _roll_meant(self) -> MadeRoll:
        of, which = self.given.get("of") or None, self._number("which")
        return roll_meant(
            self.decision, CorrectAction(self._number("line") or 0, of=of, which=which), self._rolls_made()
        )

    def _number(self, field: str) -> int | None:
        typed = self.given.get(field, "")
        return int(typed) or None if typed.isdecimal() else None

    def _plan(self, *, damage: bool) -> Plan | None:
        actor, rules = self._actor(), self.decision.rules
        if actor is None or not {"expression", "dc", "skill"}.isdisjoint(self.given):
            return None
        with suppress(Refusal):
            weapon = self._as_used(actor)
            if weapon is None:
                return None
            activity = activity_of(weapon)
            target = next((combatant.id for combatant in self._named()), "")
            said = Circumstances(
                advantage=int("advantage" in self.given), disadvantage=int("disadvantage" in self.given)
            )
            situation = imagined(self.decision.fight, actor.id, weapon, target, said)
            if activity.damage if damage else activity.rolls_to_hit:
                return rules.damage_roll(situation) if damage else rules.attack_roll(situation)
            amounts = (node for node in every_node(activity.nodes) if node.dice and damage)
            return next((Plan(expressions.parse(node.dice)) for node in amounts), None)
        return None

    def _meant(self, actor: Combatant) -> Weapon | Move | None:
        """What the line uses: a spell, a feature, a move or a weapon."""
        name, as_ = self.given.get("spell") or self.given.get("move"), actor.id
        with suppress(Refusal):
            if not name:
                return ammunition.find_weapon(actor, self.given.get("weapon") or None)
            command = CastSpell(name, actor=as_) if "spell" in self.given else MakeMove(name, actor=as_)
            found = casting.meant(self.decision, command)
            return found.entry if isinstance(found, Usable) else found
        return None

    def _as_used(self, actor: Combatant) -> Weapon | None:
        entry = self._meant(actor)
        if not isinstance(entry, Weapon):
            return None
        slot, amount, option = self._number("slot"), self._number("amount"), self.given.get("option", "")
        return casting.prepared(self.decision, Using(slot=slot, amount=amount, option=option), actor, entry)

    def _of_actor(self, actor: Combatant, kind: str) -> Offers:
        """Only the sender's own combatant is ever the actor, so no monster's spell reaches a player."""
        rules, fight = self.decision.rules, self.decision.fight
        if kind in ("spell", "move"):
            usable = (
                one
                for one in repertoire.usable(rules, fight, actor)
                if (one.verb == "cast") == (kind == "spell")
            )
            return [
                (one.entry.name, repertoire.why_not(rules, fight, actor, one.entry) or _about(one.entry))
                for one in usable
            ]
        if kind == "form":
            return self._forms(actor)
        meant = self._meant(actor)
        if isinstance(meant, Move):
            return [(option.value, option.label) for option in meant.options if kind == "option"]
        if kind == "option":
            return [(variant.name, "") for variant in meant.options] if meant else ()
        ways = payments.ways_to_pay(actor, meant) if meant else ()
        if kind == "pay":
            return [(way.pool, f"{actor.pools[way.pool]} left") for way in ways if way.pool]
        left = {way.slot: f"{actor.pools[way.pool]} left" if way.pool else "" for way in reversed(ways)}
        return [(str(slot), left[slot]) for slot in sorted(left)]

    def _forms(self, actor: Combatant) -> Offers:
        with suppress(Refusal):
            if entry := self._as_used(actor):
                allowed = sorted(creature_nodes.allowed(self.decision, entry), key=lambda one: one.name)
                return [(one.name, one.challenge and f"challenge {one.challenge}") for one in allowed]
        return ()

    def _for(self, slot: Slot) -> Offers:
        if slot.offers == "condition":
            return [(name, condition.about) for name, condition in self.decision.rules.conditions.items()]
        moves = [move for move in self.decision.rules.moves if self.decision.sender.is_dm or not move.dm_only]
        if slot.offers in ("spell", "move", "option", "slot", "pay", "form"):
            own = self._of_actor(actor, slot.offers) if (actor := self._actor()) else ()
            return [*((move.name, move.about) for move in moves if slot.offers == "move"), *own]
        if slot.offers == "made-roll":
            return [(str(which), made.title()) for which, made in enumerate(self._rolls_made(), 1)]
        if slot.offers == "answer" and (prompt := self._prompt()):
            options = [(option.value, option.label) for option in prompt.options if option.value]
            return [(SERVER_ROLLS, "The server rolls")] if prompt.dice else options
        return [(word, "") for word in dict.fromkeys(slot.choices or self._words(slot.offers))]

    def _words(self, kind: str) -> Iterable[str]:
        decision, rules, actor = self.decision, self.decision.rules, self._actor()
        known, settings = decision.context.names, setting_fields(rules)
        match kind:
            case "combatant":
                return known.values()
            case "actor":
                return (name for who, name in known.items() if decision.runs(who))
            case "asked":
                return (known.get(prompt.who, DM) for prompt in self.prompts)
            case "until":
                return (f"{edge}:{name}" for edge in ("start", "end") for name in known.values())
            case "creature":
                return (combatant.creature.name for combatant in decision.fight.combatants.values())
            case "weapon" if actor:
                return (weapon.name for weapon in actor.creature.weapons)
            case "ammunition" if actor:
                return (*actor.supplies, *rules.ammunition)
            case "switch" if actor and isinstance(entry := self._meant(actor), Weapon):
                offered = switches(decision.fight, rules, actor.id)
                return (switch.value for switch in offered if entry.name in switch.entries)
            case "item":
                return (*(item["name"] for item in rules.armory), *equipping.stocked_ammunition(rules))
            case "scene":
                return (effect.name for effect in decision.fight.scene)
            case "counter" if actor:
                return (*economy.spendable_pools(rules, actor), *actor.supplies)
            case "borne":
                return (effect.name for combatant in self._named() for effect in combatant.effects)
            case "field":
                return (field for named in self._named() for field in editing.settable(decision, named))
            case "ability":
                return ABILITIES
            case "skill":
                return CHECKS
            case "damage-type":
                return rules.damage_types
            case "setting":
                return (field.name for field in settings)
            case "setting-value":
                chosen = [field for field in settings if field.name == self.given.get("name")]
                return (word for field in chosen for word in _choices(field))
            case "field-value":
                described = statblocks.creature_fields(rules)
                chosen = [field for field in described if field.name == self.given.get("field")]
                return (word for field in chosen if field.kind.control != "map" for word in _choices(field))
        return ()
