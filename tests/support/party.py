"""A table's party through the API."""

import itertools

_ids = itertools.count()


def send_to_party(table, text=None, **more):
    body = {"id": f"p{next(_ids)}", "text": text} | more
    return table.request("POST", "/tables/{table}/party/commands", json=body)


def between_fights(table, *commands):
    """Each is a typed line, or a structured command. Gives the last answer."""
    for command in commands:
        reply = send_to_party(table, **{"text" if isinstance(command, str) else "command": command})
        assert reply.status_code == 200, f"{command}: {reply.text}"
    return reply.json()


def members(table):
    party = table.request("GET", "/tables/{table}/party").raise_for_status().json()
    return {character["row"]["name"]: character for character in party["characters"]}


def rows(table, token=None):
    """Those of the table's latest fight, by name."""
    return {row["name"]: row for row in table.view(token)["combatants"]}


def health(row):
    return row["hit_points"], row["max_hit_points"]


def conditions(row):
    return sorted(condition["name"] for condition in row["conditions"])


def log(table):
    return " ".join(line["text"] for entry in table.view()["log"] for line in entry["lines"])


def show(table, encounter):
    table.request("PUT", "/tables/{table}/showing", json={"encounter": encounter}).raise_for_status()
    table.encounter = encounter
