"""The one form that every foreign format fills: a stat block as a book would print it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from domain.model.creatures import Section
from domain.refusal import quoted
from server.formats.importers.reading import Caveat

QUOTED = 500
_KINDS = 20


@dataclass
class Paragraph:
    """A trait or an action. `to_hit` and `damage` are a file's own fields, used only if the text has none."""

    section: Section
    name: str
    text: str
    to_hit: int | None = None
    damage: str = ""


@dataclass
class Draft:
    """`lines` are keyed as in `labels.LINES`, such as `{"hit_points": "7 (2d6)"}`."""

    name: str
    lines: dict[str, str] = field(default_factory=dict)
    paragraphs: list[Paragraph] = field(default_factory=list)
    warnings: list[Caveat] = field(default_factory=list)
    error: str = ""

    def warn(self, message: str, text: str = "") -> None:
        self.warnings.append(caveat(message, text))

    def keep(self, label: str, text: str, why: str = "was not understood") -> None:
        """What is not understood stays in the stat block as text."""
        self.paragraphs.append(Paragraph("description", label, text))
        self.warn(f"{label[:80]} {why}, and is kept as text.", text)

    def keep_spells(self, names: Iterable[str]) -> None:
        """A file may list spells apart from the traits, which alone say how they are cast."""
        prose = " ".join(paragraph.text for paragraph in self.paragraphs).lower()
        if unnamed := [name for name in names if name.lower() not in prose]:
            self.keep("Spells", ", ".join(unnamed), "lists what no trait says how to cast")

    @property
    def traits(self) -> str:
        return "\n".join(paragraph.text for paragraph in self.paragraphs if paragraph.section == "trait")

    @property
    def size(self) -> int:
        prose = sum(len(paragraph.name) + len(paragraph.text) + 1 for paragraph in self.paragraphs)
        return sum(map(len, self.lines.values())) + prose


def caveat(message: str, text: str = "") -> Caveat:
    return Caveat(message, text if len(text) <= QUOTED else f"{text[:QUOTED]}…")


def left_out(entries: Iterable[tuple[str, str]]) -> list[Caveat]:
    """From the kind and the name of each entry of a file that is not read, one warning for each kind."""
    by_kind: dict[str, list[str]] = {}
    for kind, name in entries:
        by_kind.setdefault(kind if kind in by_kind or len(by_kind) < _KINDS else "", []).append(name)
    return [
        caveat(
            f"Left out: {len(names):,} {'entry' if len(names) == 1 else 'entries'} "
            f"of {f'the kind {quoted(kind)}' if kind else 'another kind'}.",
            ", ".join(filter(None, names[:QUOTED])),
        )
        for kind, names in by_kind.items()
    ]
