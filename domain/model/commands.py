"""Everything that can be asked of a fight. A combatant is given by its id or its name."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from domain import limits
from domain.base import Document
from domain.model.creatures import Creature, RollScope
from domain.model.state import Cover

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME + 10)]
Names = Annotated[tuple[Name, ...], Meta(max_length=limits.COMBATANTS)]
Targets = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=limits.COMBATANTS)]
Text = Annotated[str, Meta(max_length=limits.NOTES)]
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Total = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Few = Annotated[int, Meta(ge=0, le=limits.ITEMS)]
Faces = Annotated[tuple[Total, ...], Meta(max_length=limits.FACES)]


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """`actor` is `--as`. `force` is the DM overruling a refusal by the rules."""

    actor: Name | None = None
    force: bool = False


class Rolling(Command, frozen=True, kw_only=True):
    """A command that leads to rolls. `dice` says who rolls those that were not typed."""

    roll: Faces = ()
    total: Total | None = None
    crit: bool = False
    fumble: bool = False
    damage: Faces = ()
    damage_total: Amount | None = None
    dice: Literal["auto", "manual"] | None = None


class StartFight(Command, frozen=True, tag="start"):
    pass


class NextTurn(Command, frozen=True, tag="next"):
    pass


class EndFight(Command, frozen=True, tag="end"):
    pass


class PausePlay(Command, frozen=True, tag="pause"):
    pass


class ResumePlay(Command, frozen=True, tag="resume"):
    pass


class DelayTurn(Command, frozen=True, tag="delay"):
    pass


class ReclaimTurn(Command, frozen=True, tag="act"):
    target: Name | None = None


class ReadyAction(Command, frozen=True, tag="ready"):
    trigger: Text = ""


class SetInitiative(Command, frozen=True, tag="initiative"):
    target: Name
    value: Annotated[int, Meta(ge=-limits.BONUS, le=limits.BONUS)]


class Reorder(Command, frozen=True, tag="reorder"):
    """With no `before`, to the end of the order."""

    target: Name
    before: Name | None = None


class AddCombatants(Command, frozen=True, tag="add"):
    """Brings in a reinforcement, or copies a combatant or a library's creature; with a `creature`, makes
    a new one. With `library`, the name or id is looked for only there. `hit_dice` overrides the setting.
    """

    name: Name
    count: Annotated[int, Meta(ge=1, le=limits.COMBATANTS)] | None = None
    hidden: bool = False
    creature: Document | None = None
    library: bool = False
    hit_dice: Literal["average", "rolled"] | None = None


class AddFromLibrary(AddCombatants, frozen=True, kw_only=True):
    """An `add` once the server has looked its name up. Nobody can send one."""

    original: Creature


class SetPortrait(Command, frozen=True):
    """What the server makes of an upload, once it has checked who sent that. Nobody can send one."""

    targets: tuple[str, ...]
    portrait: str


class RemoveCombatants(Command, frozen=True, tag="remove"):
    targets: Targets


class HideCombatants(Command, frozen=True, tag="hide"):
    targets: Targets


class RevealCombatants(Command, frozen=True, tag="reveal"):
    targets: Targets


class Using(Rolling, frozen=True, kw_only=True):
    """A command that uses an entry: an attack, a spell or a feature."""

    slot: Annotated[int, Meta(ge=0, le=limits.SPELL_LEVEL)] | None = None
    pay: Text = ""
    option: Text = ""
    creature: Text = ""
    ritual: bool = False
    showmods: bool = False
    advantage: Few = 0
    disadvantage: Few = 0
    bonus: Text = ""
    cover: Cover = ""
    distance: Amount | None = None
    ammo: Name | None = None
    amount: Amount | None = None
    offhand: bool = False
    two_handed: bool = False
    opportunity: bool = False
    approach: bool = False
    charge: bool = False
    legendary: bool = False
    stay_hidden: bool = False
    said: Annotated[tuple[Name, ...], Meta(max_length=limits.TERMS)] = ()


class DeclareAttack(Using, frozen=True, tag="attack"):
    targets: Names = ()
    weapon: Name | None = None


class CastSpell(Using, frozen=True, tag="cast"):
    """A target that is named twice takes two of the spell's darts or rays."""

    spell: Name
    targets: Names = ()


class ModifyAttack(Command, frozen=True, tag="modify"):
    """Adds to an attack that waits for its roll."""

    prompt: Name | None = None
    advantage: Few = 0
    disadvantage: Few = 0
    bonus: Text = ""
    cover: Cover = ""


class AddDamage(Rolling, frozen=True, tag="extra"):
    expression: Text
    damage_type: Text = ""


class AnswerPrompt(Rolling, frozen=True, tag="answer"):
    """`value` is an option (or several, with commas), faces, an amount, or `roll` for the server's dice."""

    who: Name | None = None
    value: Text = ""
    prompt: Name | None = None
    slot: Annotated[int, Meta(ge=1, le=limits.SPELL_LEVEL)] | None = None
    pay: Text = ""


class SetOffers(Command, frozen=True, tag="offers"):
    """Whether the actor is asked about one of its reactions or, with no `name`, about any."""

    state: Literal["on", "off"]
    name: Name | None = None


class CancelPrompt(Command, frozen=True, tag="cancel"):
    who: Name | None = None
    prompt: Name | None = None


class Reload(Command, frozen=True, tag="reload"):
    weapon: Name | None = None
    ammo: Name | None = None


class Wield(Command, frozen=True, tag="wield"):
    weapons: Targets


class DealDamage(Command, frozen=True, tag="damage"):
    targets: Targets
    amount: Amount
    damage_type: Text = ""
    magical: bool = False


class Heal(Command, frozen=True, tag="heal"):
    targets: Targets
    amount: Amount


class GrantTempHitPoints(Command, frozen=True, tag="temp"):
    targets: Targets
    amount: Amount


class AddCondition(Command, frozen=True, tag="condition"):
    """`until` is `start:WHO` or `end:WHO`; `save` is `ABILITY:DC`."""

    targets: Targets
    name: Name
    level: Annotated[int, Meta(ge=-limits.BONUS, le=limits.BONUS)] | None = None
    until: Text = ""
    rounds: Positive | None = None
    save: Text = ""
    magical: bool = False
    concentration: bool = False
    secret: bool = False
    bonus: Text = ""
    advantage: Few = 0
    disadvantage: Few = 0
    to: tuple[RollScope, ...] = ("attack",)
    once: bool = False


class SetScene(Command, frozen=True, tag="scene"):
    """Lays an effect on the whole fight or, with `clear`, ends it. Its bonus is to attack rolls."""

    name: Name
    rounds: Positive | None = None
    bonus: Text = ""
    advantage: Few = 0
    disadvantage: Few = 0
    secret: bool = False
    clear: bool = False


class MakeMove(Using, frozen=True, tag="do"):
    """A feature, a lasting spell again, a standard action, or one of the rule system's own moves."""

    move: Name
    targets: Names = ()


class Equip(Command, frozen=True, tag="equip"):
    """Gives a weapon from the armoury, or `count` of a kind of ammunition."""

    target: Name
    item: Name
    count: Positive | None = None


class ClearCondition(Command, frozen=True, tag="clear"):
    targets: Targets
    name: Name


class CallSaves(Rolling, frozen=True, tag="save"):
    targets: Targets
    ability: Name
    dc: Annotated[int, Meta(ge=0, le=limits.BONUS)]
    damage_roll: Text = ""
    damage_type: Text = ""
    half: bool = False
    magical: bool = False
    on_fail: Text = ""
    rounds: Positive | None = None
    repeat: bool = False
    concentration: bool = False
    advantage: Few = 0
    disadvantage: Few = 0
    cover: Cover = ""
    showmods: bool = False


class CallChecks(Rolling, frozen=True, tag="check"):
    """`skill` is a skill or an ability. With no `dc`, the checks are only rolled."""

    skill: Name
    targets: Names = ()
    dc: Annotated[int, Meta(ge=0, le=limits.BONUS)] | None = None
    advantage: Few = 0
    disadvantage: Few = 0
    showmods: bool = False


class RollDice(Rolling, frozen=True, tag="roll"):
    expression: Text
    secret: bool = False


class Concentrate(Command, frozen=True, tag="concentrate"):
    name: Name


class SpendCounter(Command, frozen=True, tag="spend"):
    counter: Name
    amount: Positive = 1


class SetField(Command, frozen=True, tag="set"):
    target: Name
    field: Name
    value: Any


class EditCreature(Command, frozen=True, tag="edit"):
    """Puts a whole stat block, as in a file, in place of a combatant's own."""

    target: Name
    creature: Document


class ChangeSetting(Command, frozen=True, tag="setting"):
    name: Name
    value: str | bool | Total


class Rest(Command, frozen=True, tag="rest"):
    length: Literal["short", "long"]


class PassTime(Command, frozen=True, tag="wait"):
    amount: Annotated[int, Meta(ge=1, le=limits.BONUS)]
    unit: Literal["minutes", "hours", "days"]


class Undo(Command, frozen=True, tag="undo"):
    """`retract` also takes the undone lines out of the players' logs. `line` is as for `correct`."""

    scope: Literal["action", "turn"] = "action"
    retract: bool = False
    line: Positive | None = None


class CorrectAction(Rolling, frozen=True, tag="correct"):
    """`line` is a position in the DM's log. `of` says which of several targets is meant, and `which`, which
    of the action's rolls. A `preview` says what would change, and changes nothing.
    """

    line: Positive
    target: Name | None = None
    amount: Amount | None = None
    cancel: bool = False
    of: Name | None = None
    which: Positive | None = None
    preview: bool = False


class Redo(Command, frozen=True, tag="redo"):
    pass


UseCommand = DeclareAttack | CastSpell | MakeMove

AnyCommand = (
    StartFight
    | NextTurn
    | EndFight
    | PausePlay
    | ResumePlay
    | DelayTurn
    | ReclaimTurn
    | ReadyAction
    | SetInitiative
    | Reorder
    | AddCombatants
    | RemoveCombatants
    | HideCombatants
    | RevealCombatants
    | DeclareAttack
    | CastSpell
    | ModifyAttack
    | AddDamage
    | AnswerPrompt
    | SetOffers
    | CancelPrompt
    | Reload
    | Wield
    | DealDamage
    | Heal
    | GrantTempHitPoints
    | AddCondition
    | ClearCondition
    | CallSaves
    | CallChecks
    | RollDice
    | SetScene
    | MakeMove
    | Equip
    | Concentrate
    | SpendCounter
    | SetField
    | EditCreature
    | CorrectAction
    | ChangeSetting
    | Rest
    | PassTime
    | Undo
    | Redo
)
