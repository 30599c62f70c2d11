"""The shapes of a stat block that is ready to be drawn, and of a fight's difficulty."""

from projections.entry_shapes import EntryText
from projections.shapes import AttackButton, Detail, Figure, ViewModel


class AbilityView(ViewModel, frozen=True):
    """`name` is what `save` takes. `roll` is its saving throw as dice; empty where it fails by itself."""

    name: str
    label: str
    score: int
    modifier: str
    save: Figure
    roll: str


class AttackFigures(ViewModel, frozen=True):
    """`complete_damage` is `None` where no bonus could be added to the damage."""

    figures: tuple[Figure, ...]
    complete_damage: bool | None


class DraftFigures(ViewModel, frozen=True):
    """An attack that cannot be read yet is `None`."""

    attacks: tuple[AttackFigures | None, ...]


class StatBlockItem(ViewModel, frozen=True):
    """A trait or an action: its words, and a button for each attack that it describes.

    `entries` are the spells or features that it lists.
    """

    name: str
    text: str
    attacks: tuple[AttackButton, ...]
    entries: tuple[EntryText, ...] = ()


class Section(ViewModel, frozen=True):
    title: str
    passages: tuple[StatBlockItem, ...]


class StatBlockView(ViewModel, frozen=True):
    """`figures` are its armour, hit points and initiative; `lines` the rest of its head."""

    name: str
    subtitle: str
    figures: tuple[Figure, ...]
    abilities: tuple[AbilityView, ...]
    lines: tuple[Detail, ...]
    sections: tuple[Section, ...]
    source: str
    attribution: str


class Threshold(ViewModel, frozen=True):
    label: str
    points: int


class DifficultyView(ViewModel, frozen=True):
    """`label` is empty where the fight cannot be rated. `missing` names what was left out, and why.

    `rank` counts the `thresholds` that the enemies' `points` go over. `text` says all of it.
    """

    label: str
    rank: int
    points: int
    thresholds: tuple[Threshold, ...]
    missing: tuple[str, ...]
    text: str
    credit: str
