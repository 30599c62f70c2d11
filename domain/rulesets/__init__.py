"""The rule systems. The first is the default."""

from domain.rulesets import fifth

RULESETS = (fifth.RULES,)
