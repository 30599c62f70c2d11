"""The recap: one HTML page that needs nothing else and runs nothing."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from projections.wording import plural
from server.formats.exports import charts, narrative
from server.formats.exports.audience_log import AudienceLog
from server.formats.exports.luck import luck

if TYPE_CHECKING:
    import jinja2

POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"


@cache
def _template() -> "jinja2.Template":
    # Imported late, because jinja2 is slow to load and starting the server does not need it.
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("server.formats.exports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"plural": plural, "grouped": "{:,}".format}
    return environment.get_template("recap.html")


def write(log: AudienceLog, closing_hash: str = "") -> Iterator[str]:
    statistics = yield from log.counted()
    yield from _template().generate(
        log=log,
        statistics=statistics,
        fighters=statistics.fighters(),
        closing_hash=closing_hash,
        policy=POLICY,
        charts=charts,
        narrative=narrative,
        luck=luck,
    )
