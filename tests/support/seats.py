"""Seats, as the console and a phone see them through the API."""


def table_frame(table, token=None):
    with table.socket(token, table=True) as socket:
        return socket.receive()


def seats_of(table):
    return table_frame(table).get("seats", [])


def seat_with(table, character):
    return next(seat for seat in seats_of(table) if character in seat["characters"])


def held(table, token):
    return table_frame(table, token)["characters"]


def takeovers(table):
    return [each | {"seat": seat["id"]} for seat in seats_of(table) for each in seat.get("takeovers", ())]


def ask(table, character, key="new", token=None):
    """Asks for a takeover, or for its answer. Each `key` stands for one phone."""
    body = {"character": character, "key": key.ljust(16, "."), "take_over": True}
    return table.request("POST", "/tables/{table}/seats", token or table.join, json=body)


def answer(table, code, *, agreed):
    takeover = next(each for each in takeovers(table) if each["code"] == code)
    body = {"request": takeover["request"], "agreed": agreed}
    return table.request("PUT", f"/tables/{{table}}/seats/{takeover['seat']}/request", json=body)


def take_links(table, reply):
    """The table goes on with the reply's tokens, which are also given."""
    table.tokens = reply.raise_for_status().json()["tokens"]
    table.dm, table.screen, table.join = (table.tokens[role] for role in ("dm", "screen", "join"))
    return set(table.tokens.values())


def revoke(table, role, **more):
    return take_links(table, table.request("POST", "/tables/{table}/revocations", json={"role": role} | more))
