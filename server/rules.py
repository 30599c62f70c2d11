"""The one place where the server meets the concrete rule systems."""

from domain import fields
from domain.engine.ruleset import Ruleset
from domain.refusal import Refusal, quoted
from domain.rulesets import RULESETS

ALL = RULESETS
DEFAULT = RULESETS[0]
EDITION = fields.choice(
    "edition", *dict.fromkeys(name for rules in RULESETS if rules.catalog for name in rules.catalog.editions)
)
_BY_NAME = {rules.name: rules for rules in RULESETS}


def chosen(typed: object) -> Ruleset:
    """The rule system that a user named."""
    return _BY_NAME[fields.choice("rule system", *_BY_NAME).read(typed)]


def stored(name: str) -> Ruleset:
    if name not in _BY_NAME:
        raise Refusal("unavailable", f"This fight plays {quoted(name)}, which needs a newer Roundkeeper.")
    return _BY_NAME[name]
