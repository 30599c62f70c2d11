"""The rule systems. The first is the default."""

from domain.rulesets import delvers, destiny, dual_ac, fifth, openhero

RULESETS = (fifth.RULES, destiny.RULES, dual_ac.RULES, delvers.RULES, openhero.RULES)
