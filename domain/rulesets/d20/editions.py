"""The two editions of the SRD's rules: 2014 is SRD 5.1, and 2024 is SRD 5.2.1."""

from domain.fields import Field, choice
from domain.model.state import EDITION

ORIGINAL, REVISED = "2014", "2024"
SETTING = Field(EDITION, choice("edition", ORIGINAL, REVISED), "Edition", ORIGINAL)
