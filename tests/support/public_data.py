"""Public creature files, which may not be committed. Tests read them if they lie beside the checkout."""

from pathlib import Path

import pytest

PUBLIC = Path(__file__).parents[3] / "shared" / "data"
ABSENT = "The public creature files are not beside the checkout."
"""The one reason for a skip that `--no-skips` allows."""


def require():
    if not PUBLIC.is_dir():
        pytest.skip(ABSENT)


needs_public_data = pytest.mark.skipif(not PUBLIC.is_dir(), reason=ABSENT)
