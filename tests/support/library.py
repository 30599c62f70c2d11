"""A client for a table's library."""

import itertools
import json

from tests.support.server import refusal

OWL = {
    "name": "Bog Owl",
    "type": "beast",
    "challenge": "1/4",
    "armor_class": 12,
    "hit_dice": "2d8+2",
    "attacks": [{"name": "Talons", "to_hit": 4, "damage": "1d6+2", "damage_type": "slashing"}],
}
_ids = itertools.count()


class Library:
    def __init__(self, table):
        self.table = table

    def request(self, method, path="", **more):
        return self.table.request(method, "/tables/{table}/library" + path, **more)

    def call(self, method, path="", **more):
        reply = self.request(method, path, **more)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def refusal(self, method, path="", **more):
        return refusal(self.request(method, path, **more))[1]

    def search(self, q="", **query):
        return self.call("GET", params={"q": q} | query)

    def names(self, q="", **query):
        return [row["name"] for row in self.search(q, **query)["rows"]]

    def entry(self, entry):
        return self.call("GET", f"/entries/{entry}")

    def creature(self, entry):
        return self.entry(entry)["sheet"]["creature"]

    def put(self, entry=None, **body):
        return self.call("PUT", f"/entries/{entry or f'e{next(_ids)}'}", json=body)

    def save(self, creature, entry=None, **more):
        """Gives the entry's id."""
        return self.put(entry, creature=creature, **more)["row"]["id"]

    def upload(self, content, route="imports", **query):
        """Bytes, text, or creatures in our own format."""
        content = content if isinstance(content, bytes | str) else json.dumps(content)
        return self.call("POST", f"/{route}", content=content, params=query)


def outcomes(report):
    return [(one["status"], one["stored"]) for one in report["creatures"]]


def ids(report):
    return [one["row"]["id"] for one in report["creatures"]]
