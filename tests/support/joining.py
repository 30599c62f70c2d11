"""A phone that brings its own character, and the DM's answer."""

from tests.support.seats import table_frame


class Phone:
    def __init__(self, table, token=None, key="first"):
        self.table, self.token, self.key = table, token or table.join, key.ljust(16, "-")

    def request(self, method, path, **more):
        return self.table.request(method, "/tables/{table}" + path, self.token, **more)

    def read(self, content, **query):
        return self.request("POST", "/characters/previews", content=content, params=query)

    def make(self, **asked):
        return self.request("POST", "/characters/drafts", json=asked)

    def send(self, reply, path="/proposals/characters"):
        """`reply` is that of `read` or `make`."""
        draft = reply.raise_for_status().json()
        body = {
            name: draft[name] for name in ("ruleset", "creature", "replaces", "warnings") if name in draft
        }
        return self.request("POST", path, json=body | {"key": self.key})

    def state(self):
        return self.request("POST", "/proposals/state", json={"key": self.key}).json()

    def withdraw(self):
        self.request("DELETE", f"/proposals/{self.state()['id']}").raise_for_status()
        return self.state()


def waiting(table):
    return table_frame(table).get("proposals", [])


def answer(table, proposal, *, agreed=True):
    path = f"/tables/{{table}}/proposals/{proposal['id']}/answer"
    return table.request("PUT", path, json={"agreed": agreed})


def seated(table, phone, reply):
    """Sends a character, has it accepted, and gives the phone's token from then on."""
    phone.send(reply).raise_for_status()
    answer(table, waiting(table)[-1]).raise_for_status()
    return phone.state().get("token", phone.token)
