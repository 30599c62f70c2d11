"""A fight's state, as the players may know it."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from domain.base import memoized
from domain.dice.rolls import Roll
from domain.engine.decision import UNSEEN
from domain.engine.settings import SECRECY
from domain.engine.situation import Situation, situation_of
from domain.mechanics import foe_tests
from domain.mechanics.offers import REACTION
from domain.model.activities import every_node
from domain.model.creatures import Creature, Defense, Weapon
from domain.model.state import (
    DEAD,
    DM,
    Armor,
    Attack,
    Circumstances,
    Combatant,
    Duration,
    Effect,
    Fight,
    HeldJob,
    Job,
    Prompt,
    SaveCall,
    SaveEnds,
)
from projections.audience import Audience
from projections.secrecy import numbers
from projections.secrecy.sight import Sight, health_word
from projections.shapes import Health

SECRET_SETTINGS = {field.name for field in SECRECY}


def _by_name(action: Weapon) -> Weapon:
    """What an enemy's effect lets a character do, without the enemy's numbers."""
    return Weapon(action.name, takes=action.takes, feature=True, affects=action.affects or "self")


def shown_portrait(combatant: Combatant) -> str:
    """The id of its picture, if the players may see that. A picture would give an alias away."""
    is_shown = combatant.seen and (combatant.is_played or not combatant.creature.alias)
    return combatant.creature.portrait if is_shown else ""


@memoized
def _lasts_by_slot(entry: Weapon) -> bool:
    nodes = every_node((*entry.nodes, *(node for option in entry.options for node in option.nodes)))
    durations = (entry.duration, *(one.duration for one in entry.options), *(one.duration for one in nodes))
    return any("@" in duration for duration in durations)


class ObservedCombatant(Combatant, frozen=True):
    """A combatant outside the party, with only the fields that the players may know."""

    fallen: bool = False

    @property
    def defeated(self) -> bool:
        return self.fallen


class PlayersSight(Sight):
    """What the whole table knows. The party has no secrets from itself, but for secret rolls."""

    is_dm = False

    def sees(self, who: str) -> bool:
        combatant = self._truth.combatants.get(who)
        return combatant is not None and combatant.seen

    def in_party(self, who: str) -> bool:
        combatant = self._truth.combatants.get(who)
        return combatant is not None and combatant.is_played and combatant.seen

    is_present = sees

    def if_seen(self, who: str) -> str:
        return who if self.sees(who) else ""

    def knows_hit_points(self, who: str) -> bool:
        return self.in_party(who) or (self._truth.settings["enemy_health"] == "exact" and self.sees(who))

    def is_secret_test(self, test: str) -> bool:
        return foe_tests.is_secret(self.rules, self._truth, test)

    def _knows_dcs(self, who: str) -> bool:
        return self.in_party(who) or self._truth.settings["enemy_armor_class"] == "shown"

    def knows_armor(self, who: str) -> bool:
        return self.sees(who) and (self._truth.combatants[who].armor_class_revealed or self._knows_dcs(who))

    @cached_property
    def fight(self) -> Fight:
        truth = self._truth
        combatants = {who: known for who in truth.combatants if (known := self.combatant(who))}
        # An enemy's closed attack is left out, because no player's command can use it.
        live = (a.id for a in truth.attacks.values() if not a.closed or self.in_party(a.attacker))
        attacks = {attack.id: attack for attack in map(self.attack, live) if attack}
        return replace(self.outline, combatants=combatants, attacks=attacks)

    @cached_property
    def outline(self) -> Fight:
        truth = self._truth
        visible = {who for who, combatant in truth.combatants.items() if combatant.seen}

        def seen(ids: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(filter(visible.__contains__, ids))

        return Fight(
            name="" if truth.phase == "preparing" else truth.name,
            ruleset=truth.ruleset,
            settings={name: value for name, value in truth.settings.items() if name not in SECRET_SETTINGS},
            phase=truth.phase,
            round=truth.round,
            order=seen(truth.order),
            acting=() if truth.paused else seen(truth.acting),
            acted=truth.acted.intersection(visible),
            delaying=seen(truth.delaying),
            returning=seen(truth.returning),
            scene=tuple(self.effect("", effect) for effect in truth.scene if not effect.secret),
        )

    def names(self) -> dict[str, str]:
        return {c.id: c.known_as for c in self._truth.combatants.values() if c.seen}

    def name(self, who: str) -> str:
        combatant = self._truth.combatants.get(who)
        if combatant is not None and combatant.seen:
            return combatant.known_as
        return "The DM" if who == DM else UNSEEN

    def combatant(self, who: str) -> Combatant | None:
        real = self._truth.combatants.get(who)
        if real is None or not real.seen:
            return None
        effects = real.effects and tuple(self.effect(who, e) for e in real.effects if not e.secret)
        melee = real.melee and {target: round_ for target, round_ in real.melee.items() if self.sees(target)}
        creature = real.creature
        if real.is_played:
            return replace(real, effects=effects, melee=melee)
        armor_fields = self.rules.armor_fields if creature.fields and self.knows_armor(who) else ()
        fields = {n: creature.fields[n] for n in armor_fields if n in creature.fields}
        observed = ObservedCombatant(
            who,
            real.known_as,
            Creature(real.known_as, creature.side, fields=fields, portrait=shown_portrait(real)),
            known_as=real.known_as,
            initiative=real.initiative,
            effects=effects,
            melee=melee,
            seen=True,
            edition=real.edition,
            fallen=replace(real, effects=effects).defeated if real.effects else real.defeated,
        )
        if self._truth.settings["enemy_health"] != "exact":
            return observed
        return replace(
            observed,
            hit_points=real.hit_points,
            max_hit_points=real.max_hit_points,
            temp_hit_points=real.temp_hit_points,
            pools={pool: n for pool, n in real.pools.items() if pool in self.rules.absorbs},
        )

    def effect(self, who: str, effect: Effect) -> Effect:
        """An effect on the combatant `who` or, if `who` is empty, on the scene."""
        own, time = not who or self.in_party(who), effect.duration
        if time is not None and not self.sees(time.anchor):
            time = Duration(time.round, counted=True) if time.counted else None
        if time is not None and self._tells_of_a_slot(effect):
            time = None
        save = effect.save
        if save is not None and not self._knows_dcs(effect.source):
            save = SaveEnds(save.ability, 0)
        source = effect.source
        is_the_partys = self.in_party(source) or (own and not source)
        # The name of an entry is known once its user is seen to use it, but for a trait that it has.
        is_named = is_the_partys or (source != who and self.sees(source))
        return Effect(
            effect.id,
            effect.name,
            effect.level,
            self.if_seen(effect.source),
            effect.note if (is_named if effect.origin else own) else "",
            time,
            save,
            bonuses=effect.bonuses if own or self.in_party(effect.source) else (),
            once=effect.once,
            until=effect.until if is_the_partys else (),
            triggers=effect.triggers if is_the_partys else (),
            actions=effect.actions if is_the_partys else tuple(map(_by_name, effect.actions if own else ())),
            origin=effect.origin if is_the_partys else None,
            escape=effect.escape if self._knows_dcs(source) else effect.escape and 0,
        )

    def _tells_of_a_slot(self, effect: Effect) -> bool:
        """Whether its duration depends on the slot that someone outside the party spent."""
        origin = effect.origin
        caster = self._truth.combatants.get(effect.source) if origin and origin.level else None
        if origin is None or caster is None or caster.is_played:
            return False
        return any(
            entry.name == origin.name and _lasts_by_slot(entry) for entry in caster.creature.repertoire
        )

    def health(self, who: str) -> Health | None:
        real = self._truth.combatants[who]
        if not real.seen or (self._truth.settings["enemy_health"] == "nothing" and not real.is_played):
            return None
        return health_word(real, self.rules, is_dead=real.has_openly(DEAD))

    def temp_hit_points(self, who: str) -> int | None:
        real = self._truth.combatants[who]
        is_known = self.knows_hit_points(who) and (real.is_played or real.hit_points is not None)
        return real.temp_hit_points if is_known else None

    def armor(self, who: str) -> tuple[Armor, ...]:
        armors = self.rules.armor(self._truth.combatants[who]) if self.knows_armor(who) else ()
        return tuple(numbers.open_armor(armor, self.in_party(who)) for armor in armors)

    def open_armor(self, who: str, armor: Armor | None) -> Armor | None:
        if armor is None or not self.knows_armor(who):
            return None
        return numbers.open_armor(armor, self.in_party(who))

    def attack_armor(self, situation: Situation) -> Armor | None:
        attack = self._truth.attacks.get(situation.attack.id, situation.attack)
        return self.open_armor(attack.target, self.rules.attack_armor(situation_of(self._truth, attack)))

    def roll(self, who: str, roll: Roll | None) -> Roll | None:
        if roll is not None and self.in_party(who):
            return numbers.own_roll(roll)
        if roll is None or self._truth.settings["secret_rolls"]:
            return None
        return numbers.enemy_roll(roll, self.sees(who))

    def weapon(self, who: str, weapon: Weapon) -> Weapon:
        return weapon if self.in_party(who) else Weapon(weapon.name if self.sees(who) else "")

    def defenses(self, who: str, defenses: tuple[Defense, ...]) -> tuple[Defense, ...]:
        return defenses if self.in_party(who) else tuple(Defense(d.name) for d in defenses if self.sees(who))

    def knows_of(self, attack_id: str) -> bool:
        attack = self._truth.attacks.get(attack_id)
        return attack is not None and (self.sees(attack.attacker) or self.sees(attack.target))

    def circumstances(self, attacker: str, said: Circumstances) -> Circumstances:
        if self.in_party(attacker):
            return said
        distance = said.distance if self.sees(attacker) else None
        return Circumstances(distance, said.cover, opportunity=said.opportunity)

    def attack(self, attack_id: str) -> Attack | None:
        if not self.knows_of(attack_id):
            return None
        attack = self._truth.attacks[attack_id]
        attacker, target = self.if_seen(attack.attacker), self.if_seen(attack.target)
        return Attack(
            attack.id,
            attacker,
            target,
            self.weapon(attacker, attack.weapon),
            self.circumstances(attacker, attack.circumstances),
            attack.melee and bool(attacker),
            self.defenses(target, attack.defenses),
            attack.armor if self.knows_armor(target) else "",
            roll=self.attack_roll(attack.id),
            outcome=attack.outcome,
            closed=attack.closed,
        )

    def held(self, who: str, pool: str) -> int:
        return self._held(who, pool) if self.knows_hit_points(who) else 0

    def attack_roll(self, attack_id: str, roll: Roll | None = None) -> Roll | None:
        """Filters `roll` or, if none is given, the roll that the attack already has."""
        if (attack := self._truth.attacks.get(attack_id)) is None:
            return None
        known = self.roll(attack.attacker, attack.roll if roll is None else roll)
        if known is None or self.sees(attack.target):
            return known
        return replace(known, reasons=()) if self.sees(attack.attacker) else None

    @cached_property
    def _calls(self) -> dict[str, SaveCall | None]:
        return {}

    def call(self, call_id: str) -> SaveCall | None:
        # The call is cached, because the prompt of each of its targets asks for it.
        if call_id not in (calls := self._calls):
            saves = self._truth.saves.get(call_id)
            calls[call_id] = self.known_call(saves.call) if saves else None
        return calls[call_id]

    def known_call(self, call: SaveCall) -> SaveCall | None:
        targets = tuple(filter(self.in_party if call.secret else self.sees, call.targets))
        if not targets:
            return None
        source = "" if call.secret else self.if_seen(call.source)
        name = call.name if not call.secret and (source or call.ends) else ""
        dc = call.dc if call.open_dc or self._knows_dcs(source) else None
        known = SaveCall(call.id, targets, call.ability, dc, name, source, half=call.half, check=call.check)
        return known if call.dc else replace(known, open_dc=True)

    def prompts(self, audience: Audience) -> Iterator[Prompt]:
        return filter(None, (self._prompt(prompt, audience) for prompt in self._truth.prompts.values()))

    def _prompt(self, prompt: Prompt, audience: Audience) -> Prompt | None:
        job, who = Job(prompt.job.procedure, self.if_seen(prompt.job.who), prompt.job.subject), prompt.who
        if self.in_party(who):
            if prompt.job.secret and not audience.plays(self._truth.combatants[who]):
                return None
            plan = prompt.plan and numbers.own_plan(prompt.plan)
            return Prompt(
                prompt.id,
                who,
                prompt.kind,
                prompt.title,
                job,
                plan,
                prompt.dice,
                prompt.faces,
                prompt.options,
                prompt.several,
                prompt.about,
            )
        if prompt.kind == REACTION or type(prompt.job) is HeldJob:
            return None
        call = self.call(job.subject)
        if not self.knows_of(job.subject) and (
            call is None or (who not in call.targets and who in self._truth.saves[call.id].call.targets)
        ):
            return None
        if self.sees(who) and prompt.dice and not self._truth.settings["secret_rolls"]:
            return Prompt(prompt.id, who, prompt.kind, prompt.title, job, dice=prompt.dice)
        return Prompt(prompt.id, DM, DM, "", Job(""))
