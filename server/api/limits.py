"""Bounds on connections and rates. Each is well above what real tables need; docs/limits.md lists them."""

from typing import NamedTuple


class Rate(NamedTuple):
    a_second: int
    burst: int


REQUESTS = Rate(200, 2_000)
COSTLY_REQUESTS = Rate(5, 500)
OTHER_FRAMES = Rate(200, 1_000)
WRONG_TOKENS = Rate(20, 1_000)
WRONG_HOST_KEYS = Rate(1, 200)

# Shares of --max-connections.
TABLE_SHARE = 0.5
SPECTATOR_SHARE = 0.25
UNGREETED_SHARE = 0.25
DM_RESERVE = 20

HEAD_BYTES = 64 * 1024
HEAD_SECONDS = 10
STALL_SECONDS = 30
SLOWEST_BYTES_A_SECOND = 1024
IDLE_SECONDS = 30
STOP_SECONDS = 10
