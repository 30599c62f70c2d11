"""The public bestiaries that a DM can download: where each file is, and what it must hash to."""

import hashlib
from dataclasses import dataclass

from server.library.sources import before_other

HOME = "https://raw.githubusercontent.com"
_CC_BY = (
    "licensed under the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)
_DATABASE = "5e-bits/5e-database/bfd3db4bcc31699cce703b46feb9af3f0ff08999/src/2014/en"
_MARKDOWN = "downfallx/dnd-5e-srd-markdown/1b4b99dcb786cdd1a2fb26f8acec1551191f1ca4"


@dataclass(frozen=True)
class Pinned:
    """`folder` is a repository, a commit and a place in it."""

    folder: str
    name: str
    size: int
    digest: str

    def url(self, home: str = HOME) -> str:
        return f"{home.rstrip('/')}/{self.folder}/{self.name}"

    def holds(self, content: bytes) -> bool:
        return len(content) == self.size and hashlib.sha256(content).hexdigest() == self.digest


@dataclass(frozen=True)
class Edition:
    """`year` is its name in the rules. `files` hold its creatures, and `texts` its spells."""

    id: str
    year: str
    source: str
    about: str
    creatures: int
    files: tuple[Pinned, ...]
    texts: Pinned
    attribution: str


EDITIONS = (
    Edition(
        "5.1",
        "2014",
        "SRD 5.1",
        "The creatures of the 2014 rules.",
        334,
        (
            Pinned(
                _DATABASE,
                "5e-SRD-Monsters.json",
                1_340_631,
                "cbf1b6d0a94f6e13afd1480d647d288c61ba0ddc3d3a7842d1501852dc954237",
            ),
        ),
        Pinned(
            _DATABASE,
            "5e-SRD-Spells.json",
            607_779,
            "6ba39de71c28b8fa5439c1a0bdc0f57874aadc7b09b7281ac805e7fe16019d6f",
        ),
        'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of '
        "the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. "
        f"The SRD 5.1 is {_CC_BY} Converted from the files of 5e-bits/5e-database (MIT; its material is "
        "under the Open Game License 1.0a).",
    ),
    Edition(
        "5.2.1",
        "2024",
        "SRD 5.2.1",
        "The creatures of the 2024 rules.",
        330,
        (
            Pinned(
                _MARKDOWN,
                "monsters-A-Z.md",
                517_205,
                "7ed4f82bc5991ac6aeebcd894e75872c8f4ce2b13fb22fe68838dc3ecd9ddfaa",
            ),
            Pinned(
                _MARKDOWN,
                "animals.md",
                139_887,
                "c42082103eb868c5b8b2f6c0cbdcc8146545c149cfc7af32524f9938eed658f9",
            ),
        ),
        Pinned(
            _MARKDOWN,
            "spells.md",
            325_687,
            "3431f5b8f50fdb0c65cdf98f0164301c8757d20983d32b5ae9b5be7dc634bffb",
        ),
        'This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of '
        f"the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is {_CC_BY} Converted "
        "from the files of downfallx/dnd-5e-srd-markdown (CC-BY-4.0).",
    ),
)
_ADAPTED = "Adapted from {}"
_ATTRIBUTIONS = {
    source: edition.attribution
    for edition in EDITIONS
    for source in (edition.source, _ADAPTED.format(edition.source))
}


def edition_of(content: bytes) -> Edition | None:
    """A pinned file is known by its digest, however it came here."""
    return next((one for one in EDITIONS if any(file.holds(content) for file in one.files)), None)


def attribution(source: str) -> str:
    return _ATTRIBUTIONS.get(before_other(source), "")


def adapted(source: str) -> str:
    """The source of the DM's copy: none, unless credit is owed."""
    if (source := before_other(source)) not in _ATTRIBUTIONS:
        return ""
    return _ADAPTED.format(source) if _ADAPTED.format(source) in _ATTRIBUTIONS else source
