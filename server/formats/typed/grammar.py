"""Every typed command. The reader, the completion and the help all work from this table."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal, get_args

from domain.model.creatures import RollScope, Side

Shape = Literal["word", "list", "number", "numbers", "dice", "switch", "count"]


@dataclass(frozen=True)
class Slot:
    """An argument or a flag: the command's field that it fills, and what completes it."""

    field: str
    shape: Shape
    label: str = ""
    offers: str = ""
    choices: tuple[str, ...] = ()
    optional: bool = False

    @cached_property
    def usage(self) -> str:
        return self.label or "|".join(self.choices)


@dataclass(frozen=True)
class Verb:
    """`own_flags` are keys of `FLAGS`, with spaces between them."""

    name: str
    about: str
    arguments: tuple[Slot, ...] = ()
    own_flags: str = ""
    dm_only: bool = False

    @cached_property
    def flags(self) -> tuple[str, ...]:
        return (*self.own_flags.split(), "as", "force")

    @property
    def usage(self) -> str:
        arguments = (f"[{slot.usage}]" if slot.optional else slot.usage for slot in self.arguments)
        flags = (f"[--{flag} {FLAGS[flag].usage}]".replace(" ]", "]") for flag in self.own_flags.split())
        return " ".join((self.name, *arguments, *flags))


def _word(field: str, offers: str = "", *, optional: bool = False) -> Slot:
    """An argument that the help calls by the name of its field."""
    return Slot(field, "word", field.upper(), offers, optional=optional)


_dm_verb = partial(Verb, dm_only=True)

_MANNERS = "offhand two-handed opportunity approach charge legendary stay-hidden"
_SWITCHES = (
    f"force showmods crit fumble {_MANNERS} hidden library half magical repeat concentration secret "
    "retract cancel preview once clear ritual"
)
FLAGS = {name: Slot(name.replace("-", "_"), "switch") for name in _SWITCHES.split()} | {
    "as": Slot("actor", "word", "NAME", "actor"),
    "weapon": Slot("weapon", "word", "W", "weapon"),
    "roll": Slot("roll", "numbers", "F[,F...]", "faces"),
    "total": Slot("total", "number", "N"),
    "damage": Slot("damage", "numbers", "F[,F...]", "damage-faces"),
    "damage-total": Slot("damage_total", "number", "N"),
    "dice": Slot("dice", "word", choices=("auto", "manual")),
    "adv": Slot("advantage", "count", "[N]"),
    "dis": Slot("disadvantage", "count", "[N]"),
    "bonus": Slot("bonus", "dice", "DICE"),
    "cover": Slot("cover", "word", choices=("half", "three-quarters")),
    "distance": Slot("distance", "number", "FT"),
    "with": Slot("said", "list", "WORDS[,WORDS...]", "switch"),
    "ammo": Slot("ammo", "word", "KIND", "ammunition"),
    "option": Slot("option", "word", "X", "option"),
    "creature": Slot("creature", "word", "NAME", "form"),
    "slot": Slot("slot", "number", "N", "slot"),
    "pay": Slot("pay", "word", "COUNTER", "pay"),
    "count": Slot("count", "number", "N"),
    "prompt": Slot("prompt", "word", "ID"),
    "until": Slot("until", "word", "start:WHO|end:WHO", "until"),
    "rounds": Slot("rounds", "number", "N"),
    "level": Slot("level", "number", "N"),
    "save": Slot("save", "word", "ABILITY:DC"),
    "to": Slot("to", "list", "ROLL[,ROLL...]", choices=get_args(RollScope)),
    "damage-roll": Slot("damage_roll", "dice", "DICE"),
    "type": Slot("damage_type", "word", "TYPE", "damage-type"),
    "on-fail": Slot("on_fail", "word", "CONDITION", "condition"),
    "hit-dice": Slot("hit_dice", "word", choices=("average", "rolled")),
    "hp": Slot("creature.hit_points", "number", "N"),
    "ac": Slot("creature.armor_class", "number", "N"),
    "side": Slot("creature.side", "word", choices=get_args(Side)),
    "initiative": Slot("creature.initiative", "number", "N"),
    "target": Slot("target", "word", "NAME", "combatant"),
    "amount": Slot("amount", "number", "N"),
    "of": Slot("of", "word", "NAME", "combatant"),
    "which": Slot("which", "number", "N", "made-roll"),
    "line": Slot("line", "number", "N"),
    "before": Slot("before", "word", "NAME", "combatant"),
}

_TARGET, _AMOUNT = FLAGS["target"], FLAGS["amount"]
_TARGETS = Slot("targets", "list", "TARGET[,TARGET...]", "combatant")
_ANY_TARGETS = replace(_TARGETS, optional=True)
_TYPE = replace(FLAGS["type"], optional=True)
_DICE = Slot("expression", "dice", "DICE")
_ASKED = Slot("who", "word", "NAME|dm", "asked", optional=True)
_D20 = "roll total crit fumble"
_DAMAGE = "damage damage-total dice"
_EDGES = "adv dis bonus cover"
_USING = f"option creature amount showmods {_D20} {_DAMAGE} {_EDGES} distance with"

VERBS = {
    verb.name: verb
    for verb in (
        _dm_verb("start", "Roll initiative and begin."),
        Verb("next", "End this turn and start the next."),
        _dm_verb("end", "End the fight."),
        _dm_verb("pause", "Hold play: the screens show the DM's turn."),
        _dm_verb("resume", "Go on after a pause."),
        Verb("initiative", "Set an initiative.", (_TARGET, Slot("value", "number", "N"))),
        _dm_verb("reorder", "Move someone in the order; with no --before, to its end.", (_TARGET,), "before"),
        Verb("delay", "Put off this turn until later in the round."),
        Verb("act", "After a delay, go next.", (replace(_TARGET, optional=True),)),
        Verb("ready", "Ready an action, to attack with the reaction.", (_word("trigger", optional=True),)),
        _dm_verb(
            "add",
            "Add from the library or the reinforcements, copy a combatant, or make one with --hp.",
            (Slot("count", "number", "COUNT", optional=True), _word("name", "creature")),
            "hidden hit-dice library hp ac side initiative",
        ),
        _dm_verb("remove", "Take combatants out of the fight.", (_TARGETS,)),
        _dm_verb("hide", "Hide combatants from the players.", (_TARGETS,)),
        _dm_verb("reveal", "Show hidden combatants to the players.", (_TARGETS,)),
        Verb(
            "attack",
            "Attack, or use any other entry under attacks.",
            (_ANY_TARGETS,),
            f"weapon {_USING} ammo {_MANNERS}",
        ),
        Verb(
            "cast",
            "Cast a spell.",
            (_word("spell", "spell"), _ANY_TARGETS),
            f"slot pay ritual {_USING} opportunity legendary stay-hidden",
        ),
        Verb("modify", "Add to an attack that waits for its roll.", (), f"{_EDGES} prompt"),
        Verb("extra", "Add damage to the last hit.", (_DICE, _TYPE), f"roll total {_DAMAGE}"),
        Verb(
            "answer",
            'Answer a prompt with an option, faces, or "roll".',
            (_ASKED, _word("value", "answer", optional=True)),
            "prompt total crit fumble slot pay damage damage-total",
        ),
        Verb(
            "offers",
            "Stop being asked about a reaction in this fight, or be asked again.",
            (Slot("state", "word", choices=("on", "off")), _word("name", optional=True)),
        ),
        _dm_verb("cancel", "Withdraw a prompt.", (_ASKED,), "prompt"),
        Verb("reload", "Reload a weapon.", (_word("weapon", "weapon", optional=True),), "ammo"),
        _dm_verb(
            "equip",
            "Give a weapon or ammunition from the armoury.",
            (_word("target", "combatant"), _word("item", "item")),
            "count",
        ),
        Verb(
            "do",
            "Use a feature, a lasting spell again, a standard action or a move of this rule system's own.",
            (Slot("move", "word", "NAME", "move"), _ANY_TARGETS),
            f"slot pay {_USING} opportunity legendary stay-hidden",
        ),
        Verb(
            "wield", "Take weapons in hand, main hand first.", (Slot("weapons", "list", "W[,W]", "weapon"),)
        ),
        Verb("damage", "Deal damage, with no attack.", (_TARGETS, _AMOUNT, _TYPE), "magical"),
        Verb("heal", "Restore hit points.", (_TARGETS, _AMOUNT)),
        Verb("temp", "Grant temporary hit points.", (_TARGETS, _AMOUNT)),
        Verb(
            "condition",
            "Lay a condition, or any words of your own.",
            (_TARGETS, _word("name", "condition")),
            "until rounds save magical level concentration bonus adv dis to once secret",
        ),
        _dm_verb(
            "scene",
            "Lay an effect on the whole fight, or --clear it.",
            (_word("name", "scene"),),
            "rounds bonus adv dis secret clear",
        ),
        Verb("clear", "End a condition.", (_TARGETS, _word("name", "borne"))),
        _dm_verb(
            "save",
            "Ask for saving throws.",
            (_TARGETS, _word("ability", "ability"), Slot("dc", "number", "DC")),
            "damage-roll type half magical on-fail rounds repeat concentration adv dis cover showmods "
            f"roll total {_DAMAGE}",
        ),
        Verb(
            "check",
            "Roll ability checks, against a DC if one is given.",
            (
                _ANY_TARGETS,
                Slot("skill", "word", "ABILITY|SKILL", "skill"),
                Slot("dc", "number", "DC", optional=True),
            ),
            "adv dis showmods roll total dice",
        ),
        Verb("roll", "Roll any dice.", (_DICE,), "secret roll total dice"),
        Verb("concentrate", "Begin to concentrate on a spell.", (_word("name"),)),
        Verb(
            "spend",
            "Spend a counter or a supply.",
            (_word("counter", "counter"), replace(_AMOUNT, optional=True)),
        ),
        _dm_verb(
            "set",
            "Change a number or a field.",
            (_word("target", "combatant"), _word("field", "field"), _word("value", "field-value")),
        ),
        _dm_verb("setting", "Change a setting.", (_word("name", "setting"), _word("value", "setting-value"))),
        _dm_verb(
            "rest", "Rest the party, between fights.", (Slot("length", "word", choices=("short", "long")),)
        ),
        _dm_verb(
            "wait",
            "Let time pass, between fights.",
            (Slot("amount", "number", "N"), Slot("unit", "word", choices=("minutes", "hours", "days"))),
        ),
        Verb(
            "undo",
            "Take back the last action, or this turn.",
            (Slot("scope", "word", choices=("turn",), optional=True),),
            "line retract",
        ),
        _dm_verb(
            "correct",
            "Put one earlier action right, and keep what followed.",
            (Slot("line", "number", "LINE"),),
            f"roll target amount cancel of which preview total crit fumble {_DAMAGE}",
        ),
        _dm_verb("redo", "Restore what was undone, with the same dice."),
    )
}
ENEMY = _dm_verb(
    "enemy", "The same as the command with --as NAME.", (_TARGET, Slot("", "word", "attack TARGET ..."))
)
