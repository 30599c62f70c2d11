"""Every typed command. The reader, the completion and the help all work from this table."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, get_args

from domain.model.creatures import Scope, Side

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
    name: str
    about: str
    arguments: tuple[Slot, ...] = ()
    own_flags: tuple[str, ...] = ()
    dm_only: bool = False

    @cached_property
    def flags(self) -> tuple[str, ...]:
        return (*self.own_flags, "as", "force")

    @property
    def usage(self) -> str:
        arguments = (f"[{slot.usage}]" if slot.optional else slot.usage for slot in self.arguments)
        flags = (f"[--{flag} {FLAGS[flag].usage}]".replace(" ]", "]") for flag in self.own_flags)
        return " ".join((self.name, *arguments, *flags))


_MANNERS = ("offhand", "two-handed", "opportunity", "approach", "charge", "legendary", "stay-hidden")
_SWITCHES = (
    "force",
    "showmods",
    "crit",
    "fumble",
    *_MANNERS,
    "hidden",
    "library",
    "half",
    "magical",
    "repeat",
    "concentration",
    "secret",
    "retract",
    "cancel",
    "preview",
    "once",
    "clear",
)
FLAGS = {name: Slot(name.replace("-", "_"), "switch") for name in _SWITCHES} | {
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
    "ammo": Slot("ammo", "word", "KIND", "ammunition"),
    "option": Slot("option", "word", "X", "move-option"),
    "count": Slot("count", "number", "N"),
    "prompt": Slot("prompt", "word", "ID"),
    "until": Slot("until", "word", "start:WHO|end:WHO", "until"),
    "rounds": Slot("rounds", "number", "N"),
    "level": Slot("level", "number", "N"),
    "save": Slot("save", "word", "ABILITY:DC"),
    "to": Slot("to", "list", "ROLL[,ROLL...]", choices=get_args(Scope)),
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

_TARGET = Slot("target", "word", "NAME", "combatant")
_TARGETS = Slot("targets", "list", "TARGET[,TARGET...]", "combatant")
_ANY_TARGETS = replace(_TARGETS, optional=True)
_AMOUNT = Slot("amount", "number", "N")
_TYPE = Slot("damage_type", "word", "TYPE", "damage-type", optional=True)
_DICE = Slot("expression", "dice", "DICE")
_ASKED = Slot("who", "word", "NAME|dm", "asked", optional=True)
_D20 = ("roll", "total", "crit", "fumble")
_DAMAGE = ("damage", "damage-total", "dice")
_EDGES = ("adv", "dis", "bonus", "cover")

VERBS = {
    verb.name: verb
    for verb in (
        Verb("start", "Roll initiative and begin.", dm_only=True),
        Verb("next", "End this turn and start the next."),
        Verb("end", "End the fight.", dm_only=True),
        Verb("pause", "Hold play: the screens show the DM's turn.", dm_only=True),
        Verb("resume", "Go on after a pause.", dm_only=True),
        Verb("initiative", "Set an initiative.", (_TARGET, Slot("value", "number", "N"))),
        Verb(
            "reorder",
            "Move someone in the order; with no --before, to its end.",
            (_TARGET,),
            ("before",),
            dm_only=True,
        ),
        Verb("delay", "Put off this turn until later in the round."),
        Verb("act", "After a delay, go next.", (Slot("target", "word", "NAME", "combatant", optional=True),)),
        Verb(
            "ready",
            "Ready an action, to attack with the reaction.",
            (Slot("trigger", "word", "TRIGGER", optional=True),),
        ),
        Verb(
            "add",
            "Add from the library or the reinforcements, copy a combatant, or make one with --hp.",
            (Slot("count", "number", "COUNT", optional=True), Slot("name", "word", "NAME", "creature")),
            ("hidden", "hit-dice", "library", "hp", "ac", "side", "initiative"),
            dm_only=True,
        ),
        Verb("remove", "Take combatants out of the fight.", (_TARGETS,), dm_only=True),
        Verb("hide", "Hide combatants from the players.", (_TARGETS,), dm_only=True),
        Verb("reveal", "Show hidden combatants to the players.", (_TARGETS,), dm_only=True),
        Verb(
            "attack",
            "Attack, or use any other entry under attacks.",
            (_ANY_TARGETS,),
            (
                "weapon",
                "showmods",
                *_D20,
                *_DAMAGE,
                *_EDGES,
                "distance",
                "ammo",
                "amount",
                *_MANNERS,
            ),
        ),
        Verb("modify", "Add to an attack that waits for its roll.", (), (*_EDGES, "prompt")),
        Verb("extra", "Add damage to the last hit.", (_DICE, _TYPE), ("roll", "total", *_DAMAGE)),
        Verb(
            "answer",
            'Answer a prompt with an option, faces, or "roll".',
            (_ASKED, Slot("value", "word", "VALUE", "answer", optional=True)),
            ("prompt", "total", "crit", "fumble"),
        ),
        Verb("cancel", "Withdraw a prompt.", (_ASKED,), ("prompt",), dm_only=True),
        Verb(
            "reload",
            "Reload a weapon.",
            (Slot("weapon", "word", "WEAPON", "weapon", optional=True),),
            ("ammo",),
        ),
        Verb(
            "equip",
            "Give a weapon or ammunition from the armoury.",
            (Slot("target", "word", "TARGET", "combatant"), Slot("item", "word", "ITEM", "item")),
            ("count",),
            dm_only=True,
        ),
        Verb(
            "do",
            "Make a move of this rule system's own.",
            (Slot("move", "word", "MOVE", "move"), _ANY_TARGETS),
            ("option", "roll", "total", "dice"),
        ),
        Verb(
            "wield", "Take weapons in hand, main hand first.", (Slot("weapons", "list", "W[,W]", "weapon"),)
        ),
        Verb("damage", "Deal damage, with no attack.", (_TARGETS, _AMOUNT, _TYPE), ("magical",)),
        Verb("heal", "Restore hit points.", (_TARGETS, _AMOUNT)),
        Verb("temp", "Grant temporary hit points.", (_TARGETS, _AMOUNT)),
        Verb(
            "condition",
            "Lay a condition, or any words of your own.",
            (_TARGETS, Slot("name", "word", "NAME", "condition")),
            (
                "until",
                "rounds",
                "save",
                "magical",
                "level",
                "concentration",
                "bonus",
                "adv",
                "dis",
                "to",
                "once",
                "secret",
            ),
        ),
        Verb(
            "scene",
            "Lay an effect on the whole fight, or --clear it.",
            (Slot("name", "word", "NAME", "scene"),),
            ("rounds", "bonus", "adv", "dis", "secret", "clear"),
            dm_only=True,
        ),
        Verb("clear", "End a condition.", (_TARGETS, Slot("name", "word", "NAME", "borne"))),
        Verb(
            "save",
            "Ask for saving throws.",
            (_TARGETS, Slot("ability", "word", "ABILITY", "ability"), Slot("dc", "number", "DC")),
            (
                "damage-roll",
                "type",
                "half",
                "magical",
                "on-fail",
                "rounds",
                "repeat",
                "concentration",
                "adv",
                "dis",
                "cover",
                "showmods",
                "roll",
                "total",
                *_DAMAGE,
            ),
            dm_only=True,
        ),
        Verb("roll", "Roll any dice.", (_DICE,), ("secret", "roll", "total", "dice")),
        Verb("concentrate", "Begin to concentrate on a spell.", (Slot("name", "word", "NAME"),)),
        Verb(
            "spend",
            "Spend a counter or a supply.",
            (Slot("counter", "word", "COUNTER", "counter"), Slot("amount", "number", "N", optional=True)),
        ),
        Verb(
            "set",
            "Change a number or a field.",
            (
                Slot("target", "word", "TARGET", "combatant"),
                Slot("field", "word", "FIELD", "field"),
                Slot("value", "word", "VALUE", "field-value"),
            ),
            dm_only=True,
        ),
        Verb(
            "setting",
            "Change a setting.",
            (Slot("name", "word", "NAME", "setting"), Slot("value", "word", "VALUE", "setting-value")),
            dm_only=True,
        ),
        Verb(
            "rest",
            "Rest the party, between fights.",
            (Slot("length", "word", choices=("short", "long")),),
            dm_only=True,
        ),
        Verb(
            "undo",
            "Take back the last action, or this turn.",
            (Slot("scope", "word", choices=("turn",), optional=True),),
            ("line", "retract"),
        ),
        Verb(
            "correct",
            "Put one earlier action right, and keep what followed.",
            (Slot("line", "number", "LINE"),),
            (
                "roll",
                "target",
                "amount",
                "cancel",
                "of",
                "which",
                "preview",
                "total",
                "crit",
                "fumble",
                "damage",
                "damage-total",
                "dice",
            ),
            dm_only=True,
        ),
        Verb("redo", "Restore what was undone, with the same dice.", dm_only=True),
    )
}
ENEMY = Verb(
    "enemy",
    "The same as the command with --as NAME.",
    (_TARGET, Slot("", "word", "attack TARGET ...")),
    dm_only=True,
)
