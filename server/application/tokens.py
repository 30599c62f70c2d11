"""Tokens. Only their digests are stored; each can be worked out again from the one above it.

The host key gives the DM's token. That gives the screen's and the spectators', and the screen's gives the
join token. So the console and the table screen can show the join code after any restart, and no token
reveals one above it.
"""

import base64
import hashlib
import hmac
import secrets
from collections.abc import Mapping

from domain.model.access import PARENT_LINK, Role, at_and_below


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def same(one: str, other: str) -> bool:
    return hmac.compare_digest(digest(one), digest(other))


def derive(table: str, key: str, purpose: str) -> str:
    mac = hmac.digest(key.encode(errors="replace"), f"{table}:{purpose}".encode(), "sha256")
    return f"{table}.{base64.urlsafe_b64encode(mac[:18]).decode()}"


def table_of(token: str) -> str:
    return token.partition(".")[0]


def generation_step() -> int:
    """How far a revocation moves a link on.

    It is random because a restored backup may not know of later generations. Counting up by one would then
    derive their tokens again, though they were revoked.
    """
    return 1 + secrets.randbelow(2**32)


def from_host_key(table: str, host_key: str, salt: str, generations: Mapping[Role, int]) -> dict[Role, str]:
    return from_token("dm", derive(table, host_key, f"dm:{salt}:{generations.get('dm', 0)}"), generations)


def from_token(role: Role, token: str, generations: Mapping[Role, int]) -> dict[Role, str]:
    """This token, and those below it. Revoking a link moves it to a later generation."""
    found = {role: token}
    for lower in at_and_below(role)[1:]:
        purpose = f"{lower}:{generations.get(lower, 0)}"
        found[lower] = derive(table_of(token), found[PARENT_LINK[lower]], purpose)
    return found
