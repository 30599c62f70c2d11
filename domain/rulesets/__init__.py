"""The rule systems. The first is the default."""

from importlib import import_module

from domain.engine.ruleset import Ruleset

_MODULES = ("fifth", "destiny", "dual_ac", "delvers", "openhero")

RULESETS: tuple[Ruleset, ...] = tuple(import_module(f"{__name__}.{name}").RULES for name in _MODULES)
