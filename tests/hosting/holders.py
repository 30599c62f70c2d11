"""Every kind of token that someone could hold."""

from tests.support.server import HOST_KEY, ambush


def claim(table, character, **more):
    body = {"character": character, "key": "0123456789abcdef"} | more
    return table.request("POST", "/tables/{table}/seats", table.join, json=body)


def seat_of(table, character, field="id"):
    with table.socket(table=True) as console:
        return next(seat[field] for seat in console.drain()[-1]["seats"] if character in seat["characters"])


def own(table):
    """The player has Alice, and has proposed a spell for her."""
    player, asked = table.seat("Alice"), {"key": "p" * 16, "character": "Alice", "spells": ["Bless"]}
    reply = table.request("POST", "/tables/{table}/proposals/entries", player, json=asked).raise_for_status()
    table.places = {"proposal": reply.json()["id"]}
    return {"dm": table.dm, "player": player} | table.tokens


def outsiders(table):
    """Tokens that must get nothing at this table. On the way, its links are replaced."""
    found = {"released": table.seat("Alice"), "handed over": table.seat("Bob")}
    table.request("DELETE", f"/tables/{{table}}/seats/{seat_of(table, 'Alice')}").raise_for_status()
    bob = seat_of(table, "Bob")
    assert claim(table, "Bob", take_over=True).status_code == 202
    answer = {"request": seat_of(table, "Bob", "request"), "agreed": True}
    table.request("PUT", f"/tables/{{table}}/seats/{bob}/request", json=answer).raise_for_status()
    heir = claim(table, "Bob", take_over=True).json()["token"]
    assert table.request("GET", "/tables/{table}/seats", found["handed over"]).status_code == 401
    table.request("DELETE", f"/tables/{{table}}/seats/{bob}").raise_for_status()
    found |= {"released after a takeover": heir}

    found |= {f"revoked {role}": token for role, token in table.tokens.items()}
    table.tokens = table.request("POST", "/tables/{table}/revocations", json={"role": "dm"}).json()["tokens"]
    table.dm, table.screen, table.join = (table.tokens[role] for role in ("dm", "screen", "join"))

    theirs = own(table.server.table(ambush()))
    found |= {f"another table's {role}": token for role, token in theirs.items()}
    found["another table's, renamed"] = f"{table.id}.{theirs['dm'].partition('.')[2]}"
    return found | {"made up": f"{table.id}.{'A' * 24}", "part of the host key": HOST_KEY[:-1], "none": ""}
