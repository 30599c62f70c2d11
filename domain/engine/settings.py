"""A fight's settings: those of every rule system, and the system's own."""

from domain.base import Document
from domain.engine.ruleset import Ruleset
from domain.fields import SWITCH, Field, choice

_HEALTH = choice("view of health", "word", "exact", "nothing")
_ARMOR_CLASS = choice("view of armour class", "hidden", "shown")
SECRECY = (
    Field("enemy_health", _HEALTH, "Players see enemy health as", "word"),
    Field("enemy_armor_class", _ARMOR_CLASS, "Enemy armour class and DCs", "hidden"),
    Field("secret_rolls", SWITCH, "Keep the DM's dice secret", False),
)
COMMON = (
    Field("dice", choice("way to roll", "auto", "manual"), "Dice", "auto"),
    Field("strict_actions", SWITCH, "Refuse a player's extra action", False),
    Field("hit_dice", choice("use of hit dice", "average", "rolled"), "Hit dice", "average"),
)


def setting_fields(rules: Ruleset) -> tuple[Field, ...]:
    return (*COMMON, *rules.settings, *SECRECY)


def with_defaults(given: Document, rules: Ruleset) -> Document:
    """Every setting is stored, so that a later change of default leaves old fights alone."""
    return {field.name: given.get(field.name, field.default) for field in setting_fields(rules)}
