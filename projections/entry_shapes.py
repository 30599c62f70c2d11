"""The shapes of spells and features, for buttons and pickers. A field that has its default is left out."""

from typing import Literal

from domain.base import Data
from domain.model.creatures import Economy

EntryKind = Literal["attack", "save", "healing", "other"]


class Usage(Data, frozen=True):
    """One way to use an entry: the `option` that it is, and how it is aimed.

    `most` and `times` have a number for each slot level from the entry's own up, and their last number holds
    for all above. `most` counts targets: absent it is one, and 0 is any number. `times` counts darts or rays.
    One that `names_creature` can summon another than its usual one, or give another's form.
    """

    kind: EntryKind
    affects: Literal["foe", "friend", "any", "self"]
    option: str = ""
    target_optional: bool = False
    most: tuple[int, ...] = ()
    times: tuple[int, ...] = ()
    names_creature: bool = False


class EntryButton(Data, frozen=True):
    """A spell or a feature. It holds nothing that changes in play: a `Preview` has its present figures.

    `command` uses it; one with no `usages` is always on. `paid_by` names the counters, any one of which pays
    its `cost`, the usual one first. One that `takes_amount` may spend more. `offered` says at which moment
    the screens offer it by themselves. One that is `slow` takes longer than a turn. `left` is the part that
    is left to the table.
    """

    name: str
    command: Literal["attack", "cast", "do"]
    usages: tuple[Usage, ...] = ()
    level: int | None = None
    gist: str = ""
    takes: Economy = "action"
    tags: tuple[str, ...] = ()
    paid_by: tuple[str, ...] = ()
    cost: int = 1
    takes_amount: bool = False
    ritual: bool = False
    concentration: bool = False
    offered: str = ""
    slow: bool = False
    off_turn: Literal["", "legendary", "lair"] = ""
    left: str = ""


class WordSwitch(Data, frozen=True):
    """A value for `with`, and the attacks, spells and features that it goes with.

    One of its `options` may follow the value, after a colon. So may up to `targets` of the spell's
    targets, which are usually friends or, with `for_foes`, foes.
    """

    value: str
    label: str
    entries: tuple[str, ...]
    about: str = ""
    more_targets: bool = False
    options: tuple[str, ...] = ()
    targets: int = 0
    for_foes: bool = False


class EntryText(Data, frozen=True):
    """An entry to be read. `summary` is made from its nodes; `description` is a published text of it."""

    name: str
    subtitle: str
    facts: tuple[tuple[str, str], ...]
    summary: tuple[str, ...]
    left: str
    notes: str
    usable: bool
    description: str = ""
    attribution: str = ""


class CatalogName(Data, frozen=True):
    name: str
    about: str = ""


class CatalogNames(Data, frozen=True):
    """What a creature's form can offer by name. Each field is named after the creature's.

    `every_feature` also has those that a class or a species brings, for a feature of one's own to start from.
    """

    spells: tuple[CatalogName, ...]
    features: tuple[CatalogName, ...]
    classes: tuple[CatalogName, ...]
    subclass: tuple[CatalogName, ...]
    species: tuple[CatalogName, ...]
    every_feature: tuple[CatalogName, ...]
