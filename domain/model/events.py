"""Everything that can happen in a fight. Events hold outcomes, so a replay runs no rule.

A number that may be `None` is so only after the secrecy filter, or where nobody knows it.
"""

from typing import Any, Literal

from domain.base import Data, Document
from domain.dice.expressions import Plan
from domain.dice.rolls import Roll
from domain.model.creatures import Creature, Defense, Weapon
from domain.model.state import (
    Armor,
    Attack,
    Circumstances,
    Effect,
    Laid,
    Outcome,
    Prompt,
    Recount,
    RollInput,
    SaveCall,
    Wait,
)


class Event(Data, frozen=True):
    pass


class FightCreated(Event, frozen=True):
    name: str
    ruleset: str
    settings: Document


class SettingChanged(Event, frozen=True):
    name: str
    value: Any


class FightStarted(Event, frozen=True):
    pass


class FightEnded(Event, frozen=True):
    pass


class PartyRested(Event, frozen=True):
    length: Literal["short", "long"]


class TimePassed(Event, frozen=True):
    rounds: int


class PartyCarriedIn(Event, frozen=True):
    """Release 0.1 wrote this before the numbers that came from the table's earlier fights."""


class PartyUpdated(Event, frozen=True):
    """The events of this action are what happened to the characters outside this fight. Nobody sent it."""


class CombatantAdded(Event, frozen=True):
    """A member of the party who has been renamed has `joined_as`, its first name.

    A summoned creature is `run_by` the player of the character who joined under that name.
    """

    who: str
    name: str
    creature: Creature
    hit_points: int | None
    pools: dict[str, int] = {}
    hidden: bool = False
    reinforcement: bool = False
    hit_dice: Roll | None = None
    joined_as: str = ""
    run_by: str = ""


class CombatantArrived(Event, frozen=True):
    """A reinforcement came in."""

    who: str


class CombatantRemoved(Event, frozen=True):
    who: str


class CombatantHidden(Event, frozen=True):
    who: str


class CombatantRevealed(Event, frozen=True):
    who: str
    known_as: str


class CombatantRenamed(Event, frozen=True):
    who: str
    name: str
    known_as: str


class CreatureEdited(Event, frozen=True):
    who: str
    field: str
    value: str
    creature: Creature


class NumberSet(Event, frozen=True):
    """A number was put to a value. With a `name`, `kind` is the map that holds it.

    Temporary hit points do not stack, so their value is the greater of what was there and what was `offered`.
    """

    who: str
    kind: Literal["hit_points", "max_hit_points", "temp_hit_points", "pools", "supplies", "loaded"]
    value: int
    was: int | None
    name: str = ""
    reason: str = ""
    offered: int | None = None


class InitiativeSet(Event, frozen=True):
    """`before` is whom it now precedes in the order; nobody, if it is last."""

    who: str
    initiative: int
    before: str = ""
    roll: Roll | None = None


class RoundStarted(Event, frozen=True):
    round: int


class TurnStarted(Event, frozen=True):
    who: tuple[str, ...]
    resumed: bool = False


class TurnEnded(Event, frozen=True):
    who: tuple[str, ...]


class TurnSkipped(Event, frozen=True):
    who: str


class TurnDelayed(Event, frozen=True):
    who: str


class TurnReclaimed(Event, frozen=True):
    """One who delayed asked to go next."""

    who: str


class PlayPaused(Event, frozen=True):
    pass


class PlayResumed(Event, frozen=True):
    pass


class ActionSpent(Event, frozen=True):
    """What is spent `for_this_turn` comes back as the next turn starts, whoever's that is."""

    who: str
    what: str
    attacks_left: int = 0
    for_this_turn: bool = False


class ActionRefunded(Event, frozen=True):
    """`weapons` no longer count as used this turn; `fired` has the new count of what left each supply."""

    who: str
    what: tuple[str, ...]
    attacks_left: int = 0
    weapons: tuple[str, ...] = ()
    fired: dict[str, int] = {}


class WeaponsWielded(Event, frozen=True):
    who: str
    weapons: tuple[str, ...] | None


class ShotFired(Event, frozen=True):
    """`loaded` is what stays in the weapon, `left` what stays of the supply."""

    who: str
    weapon: str
    loaded: int | None = None
    supply: str = ""
    left: int | None = None


class WeaponReloaded(Event, frozen=True):
    who: str
    weapon: str
    loaded: int | None
    supply: str = ""
    left: int | None = None


class WeaponUsed(Event, frozen=True):
    """A spell or a feature, with its `entry` as it was used; or an entry under `attacks` that makes no
    attack roll: an area, a cure, a lair action.
    """

    who: str
    weapon: str
    targets: tuple[str, ...] = ()
    notes: str = ""
    keeps_default: bool = False
    entry: Weapon | None = None
    said: tuple[str, ...] = ()


class AttackDeclared(Event, frozen=True):
    """With `keeps_default`, as for a legendary action, its weapon does not become the attacker's default.

    Where only its roll was corrected, it `continues` an attack, whose damage so far counts as its own.
    `other_dice` are those that the weapon deals this time, where they are not its usual ones.
    """

    attack: str
    attacker: str
    target: str
    weapon: Weapon
    circumstances: Circumstances = Circumstances()
    melee: bool = False
    keeps_default: bool = False
    continues: Attack | None = None
    other_dice: str = ""


class AttackModified(Event, frozen=True):
    attack: str
    circumstances: Circumstances


class DefenseChosen(Event, frozen=True):
    attack: str
    who: str
    defenses: tuple[Defense, ...]


class EffectsLent(Event, frozen=True):
    """A reaction's effects, which hold for this attack alone."""

    attack: str
    lent: tuple[Laid, ...]


class CastingCountered(Event, frozen=True):
    """With `refund`, the caster keeps the slot."""

    casting: str
    who: str
    spell: str
    refund: bool = False


class OffersSet(Event, frozen=True):
    """Whether a combatant is asked about the reactions of these names."""

    who: str
    names: tuple[str, ...]
    on: bool


class ArmorClassChosen(Event, frozen=True):
    """Which of its armour classes a target sets against an attack."""

    attack: str
    who: str
    armor_class: str
    standing: bool = False


class ArmorClassRevealed(Event, frozen=True):
    """From now on, the players know its armour class."""

    who: str


class ChoiceMade(Event, frozen=True):
    """A choice that bears on an attack. `text` describes it for the log, and names nobody."""

    attack: str
    who: str
    kind: str
    value: str
    text: str = ""


class DramaAnnounced(Event, frozen=True):
    """An announcement that takes over the table screen."""

    attack: str
    title: str
    text: str = ""


class AttackRolled(Event, frozen=True):
    attack: str
    roll: Roll | None


class AttackJudged(Event, frozen=True):
    attack: str
    attacker: str
    target: str
    outcome: Outcome
    total: int | None
    armor_class: Armor | None = None
    reason: str = ""


class AttackClosed(Event, frozen=True):
    attack: str
    abandoned: bool = False


class DamageRolled(Event, frozen=True):
    """`subject` is the attack or the call for saves. `added` is `extra` damage before its critical."""

    subject: str
    who: str
    roll: Roll
    extra: bool = False
    added: Plan | None = None


class Portion(Data, frozen=True):
    """The damage of one type: what came, what was taken, and why they differ."""

    type: str
    rolled: int
    taken: int
    reasons: tuple[str, ...] = ()
    secret_reasons: tuple[str, ...] = ()


class DamageTaken(Event, frozen=True):
    """`lost` says what each pool lost; `overflow` is what was left when all were empty.

    `qualities` are given where there is no `subject` to hold them. `direct` damage goes past every pool.
    Damage that a correction backdated has the `wounds` that it would have dealt at the time.
    """

    who: str
    amount: int
    portions: tuple[Portion, ...]
    lost: dict[str, int] = {}
    overflow: int = 0
    source: str = ""
    subject: str = ""
    qualities: tuple[str, ...] = ()
    direct: bool = False
    wounds: int | None = None

    def by_type(self) -> dict[str, int]:
        return {portion.type: portion.taken for portion in self.portions if portion.taken}


class HealingReceived(Event, frozen=True):
    who: str
    amount: int | None
    gained: int | None
    source: str = ""
    roll: Roll | None = None


class SavesCalled(Event, frozen=True):
    call: SaveCall


class SaveRolled(Event, frozen=True):
    """With no roll, `reason` says what decided it."""

    call: str
    who: str
    passed: bool
    roll: Roll | None = None
    reason: str = ""


class SaveSettled(Event, frozen=True):
    call: str
    who: str


class EffectAdded(Event, frozen=True):
    who: str
    effect: Effect


class EffectEnded(Event, frozen=True):
    who: str
    effect: str
    reason: str


class SceneEffectAdded(Event, frozen=True):
    effect: Effect


class SceneEffectEnded(Event, frozen=True):
    effect: str
    reason: str


class DiceRolled(Event, frozen=True):
    """A roll that is no attack, save or damage: a death save, a recharge, a `roll` command."""

    who: str
    title: str
    roll: Roll
    result: str = ""
    secret: bool = False


class PromptOpened(Event, frozen=True):
    prompt: Prompt


class PromptAnswered(Event, frozen=True):
    prompt: str
    typed: RollInput = RollInput()
    choices: tuple[str, ...] = ()
    words: str = ""


class PromptCancelled(Event, frozen=True):
    prompt: str


class WaitBegan(Event, frozen=True):
    wait: Wait


class WaitEnded(Event, frozen=True):
    """The events that follow, up to the next of these, carry on the action in which the wait began."""

    wait: str


class RuleOverruled(Event, frozen=True):
    code: str
    message: str


class RemarkMade(Event, frozen=True):
    """A note from a rule that changed no number. The text names nobody. A `flag` is for the DM alone.

    One that a spell or a feature makes has that one's name as its `title`.
    """

    who: str
    text: str
    flag: bool = False
    title: str = ""


class TriggerFired(Event, frozen=True):
    """The events that follow come from the feature or the effect of this `name`, which `who` has."""

    who: str
    name: str
    moment: str
    secret: bool = False


class ActionCorrected(Event, frozen=True):
    """The events that follow correct the action of this number.

    Its `target` gives way to a `new_target`, or takes another `amount` of damage or `healing`; with
    no `target`, it is cancelled. `attacks` no longer count.
    With a `roller`, it is the roll that changes, which served the attacks or calls that `rolls` lists.
    `seen` says whether the players saw that action. The `lines` of the log are marked as corrected.
    """

    action: int
    seen: bool
    target: str = ""
    new_target: str = ""
    amount: int | None = None
    healing: bool = False
    attacks: tuple[str, ...] = ()
    lines: tuple[int, ...] = ()
    roller: str = ""
    rolls: tuple[str, ...] = ()


class HealthRecounted(Event, frozen=True):
    """A correction changed this combatant's past. The events that follow bring its health into line."""

    who: str
    recount: Recount


class MeleeRecounted(Event, frozen=True):
    """After a correction, the last round in which `who` made a melee attack on `target`, if any."""

    who: str
    target: str
    round: int | None


class ActionsUndone(Event, frozen=True):
    """Strikes the action of this number, and all that followed it.

    `retract` takes them out of the players' logs; `with_struck`, also those that were undone earlier.
    """

    first: int
    retract: bool = False
    with_struck: bool = False


class ActionsRedone(Event, frozen=True):
    """Restores the struck actions, up to the one of this number."""

    last: int
