"""A bonus that could never do what it says is refused, so that nobody believes it counts."""

from domain.engine import predicates
from domain.model.creatures import Bonus
from domain.names import listed
from domain.refusal import Refusal

_D20 = ("attack", "weapon-attack", "attack-against", "save", "save-against", "check", "initiative")
_AMOUNTS = ("damage", "damage-against", "healing", "healing-taken")
_WEAPON = ("damage", "attack", "weapon-attack")

CHANGES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("resistance", "vulnerability", "absorption"), ("damage-taken",)),
    "immunity": ("damage-taken", "condition"),
    "halve": ("damage-taken", "damage"),
    "evade": ("save", "save-against"),
    **dict.fromkeys(("fails", "succeeds"), _D20[:-1]),
    **dict.fromkeys(("base", "at-least"), ("armor-class",)),
    **dict.fromkeys(("reroll", "minimum"), _D20 + _AMOUNTS),
    **dict.fromkeys(("maximum", "best-of-two"), _AMOUNTS),
    **dict.fromkeys(("critical", "no-critical", "no-advantage"), _D20[:3]),
    "critical-dice": _AMOUNTS[:2],
    **dict.fromkeys(("half-on-miss", "reroll-chosen"), ("damage",)),
    **dict.fromkeys(("die", "ability", "type", "magical"), _WEAPON),
    "blocks": ("actions", "reactions", "casting", "healing-taken", "attack", "weapon-attack"),
    "bonus-action": ("casting", "actions"),
    "spares": ("damage", "max-hit-points"),
    "at-most": ("attacks",),
    **dict.fromkeys(("either", "one-attack"), ("actions",)),
    **dict.fromkeys(
        ("unseen", "later-saves", "extra-target", "double-range", "double-duration"), ("casting",)
    ),
}
"""What a bonus can do in place of adding, each with what it can apply to."""

_NEED_AN_AMOUNT = (
    "base",
    "at-least",
    "at-most",
    "reroll",
    "minimum",
    "critical-dice",
    "die",
    "ability",
    "type",
    "one-attack",
)


def checked(bonus: Bonus) -> Bonus:
    does, to = bonus.does, bonus.to
    if does and not set(to) & set(CHANGES[does]):
        raise Refusal("invalid", f'"{does}" needs a "to" of {listed(CHANGES[does], "or")}.', path=("does",))
    if does in _NEED_AN_AMOUNT and not bonus.amount:
        raise Refusal("invalid", f'"{does}" needs an "amount".', path=("does",))
    words = {clause.word for test in bonus.when for clause in predicates.clauses(test)}
    if "max-hit-points" in to and words & {"wounded", "bloodied"}:
        raise Refusal("invalid", "The hit point maximum cannot depend on being wounded.", path=("when",))
    if "condition" in to and not bonus.when:
        raise Refusal("invalid", 'Name the conditions, as in "when: [against poisoned]".', path=("to",))
    return bonus
