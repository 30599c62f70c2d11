"""The table's choices, and our own numbers where the playtest gives none."""

from typing import Any

from domain.fields import DICE, SWITCH, Field, Kind, number


def _house(name: str, kind: Kind, label: str, default: Any) -> Field:
    return Field(name, kind, label, default, house=True)


SETTINGS = (
    Field("penetration_crits", SWITCH, "Spare penetration widens the critical range", True),
    Field("stuck_arrows", SWITCH, "Arrows can stick", True),
    _house("strength_damage", SWITCH, "Melee and thrown damage adds Strength", True),
    _house("natural_one_misses", SWITCH, "A natural 1 always misses", True),
    _house("engaged_rounds", number(0, 99), "Rounds for which a melee attack leaves both Engaged", 2),
    _house("gang_up_bonus", number(0, 99), "Gang Up bonus for each ally", 1),
    _house("strength_range_feet", number(0, 99), "Feet of range for each point of Strength", 5),
    _house("increment_penalty", number(0, 99), "Penalty for each further range increment", 2),
    _house("hindered_penalty", number(0, 99), "Penalty for being Hindered; at 0, it is disadvantage", 0),
    _house("bleeding_wound_points", number(0, 99), "WP lost to each level of bleeding", 1),
    _house("burning_damage", DICE, "Damage from burning", "1d6"),
    _house("alchemical_damage", DICE, "Alchemical damage", "1d6"),
    _house("save_dc", number(0, 99), "DC of saves against ammunition", 12),
    _house("condition_rounds", number(1, 999), "Rounds that ammunition's conditions last", 1),
    _house("smoke_rounds", number(1, 999), "Rounds that smoke lasts", 3),
    _house("recovered_percent", number(0, 100), "Ammunition recovered, in percent", 50),
    _house("bodkin_recovered_percent", number(0, 100), "Needle bodkins recovered, in percent", 25),
    _house("sticks_on", number(0, 6), "An arrow sticks on a d6 of at most", 3),
    _house("stuck_save_dc", number(0, 99), "DC against a stuck arrow, before WP taken", 10),
    _house("stuck_penalty", number(0, 99), "Penalty for each stuck arrow that hurts", 1),
    _house("stuck_wound_points", number(0, 99), "Maximum WP lost to each stuck arrow", 1),
    _house("removal_dc", number(0, 99), "DC to pull an arrow", 10),
    _house("barbed_removal_dc", number(0, 99), "DC to pull a barbed arrow", 15),
    _house("removal_damage", DICE, "WP lost when pulling fails", "1d4"),
)
