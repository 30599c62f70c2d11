"""The table's choices, and our own numbers where the playtest gives none."""

from domain.fields import DICE, SWITCH, Field, house_rule, number

SETTINGS = (
    Field("penetration_crits", SWITCH, "Spare penetration widens the critical range", True),
    Field("stuck_arrows", SWITCH, "Arrows can stick", True),
    house_rule("strength_damage", SWITCH, "Melee and thrown damage adds Strength", True),
    house_rule("natural_one_misses", SWITCH, "A natural 1 always misses", True),
    house_rule("engaged_rounds", number(0, 99), "Rounds for which a melee attack leaves both Engaged", 2),
    house_rule("gang_up_bonus", number(0, 99), "Gang Up bonus for each ally", 1),
    house_rule("strength_range_feet", number(0, 99), "Feet of range for each point of Strength", 5),
    house_rule("increment_penalty", number(0, 99), "Penalty for each further range increment", 2),
    house_rule("hindered_penalty", number(0, 99), "Penalty for being Hindered; at 0, it is disadvantage", 0),
    house_rule("bleeding_wound_points", number(0, 99), "WP lost to each level of bleeding", 1),
    house_rule("burning_damage", DICE, "Damage from burning", "1d6"),
    house_rule("alchemical_damage", DICE, "Alchemical damage", "1d6"),
    house_rule("save_dc", number(0, 99), "DC of saves against ammunition", 12),
    house_rule("condition_rounds", number(1, 999), "Rounds that ammunition's conditions last", 1),
    house_rule("smoke_rounds", number(1, 999), "Rounds that smoke lasts", 3),
    house_rule("recovered_percent", number(0, 100), "Ammunition recovered, in percent", 50),
    house_rule("bodkin_recovered_percent", number(0, 100), "Needle bodkins recovered, in percent", 25),
    house_rule("sticks_on", number(0, 6), "An arrow sticks on a d6 of at most", 3),
    house_rule("stuck_save_dc", number(0, 99), "DC against a stuck arrow, before WP taken", 10),
    house_rule("stuck_penalty", number(0, 99), "Penalty for each stuck arrow that hurts", 1),
    house_rule("stuck_wound_points", number(0, 99), "Maximum WP lost to each stuck arrow", 1),
    house_rule("removal_dc", number(0, 99), "DC to pull an arrow", 10),
    house_rule("barbed_removal_dc", number(0, 99), "DC to pull a barbed arrow", 15),
    house_rule("removal_damage", DICE, "WP lost when pulling fails", "1d4"),
)
