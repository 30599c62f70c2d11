"""What `roundkeeper serve` was asked for."""

from dataclasses import dataclass, field
from pathlib import Path

MAX_CONNECTIONS = 20_000
RATE_LIMIT = 50


@dataclass(frozen=True)
class Options:
    """One field for each flag. Addresses of sites are origins, in lower case."""

    host: str
    port: int
    data: Path
    demo: bool = False
    no_browser: bool = False
    rate_limit: int = RATE_LIMIT
    host_key: str = field(default="", repr=False)
    database: str | None = field(default=None, repr=False)
    public_url: str | None = None
    allow_host: tuple[str, ...] = ()
    allow_origin: tuple[str, ...] = ()
    trusted_proxy: tuple[str, ...] = ()
    max_connections: int = MAX_CONNECTIONS
    no_links: bool = False
    log_format: str = "text"
    log_level: str = "warning"
