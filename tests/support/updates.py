"""What a screen does with an update."""


def applied(view, position, changes):
    changes = dict(changes)
    rows = {row["id"]: row for row in view["combatants"]}
    order = changes.pop("order", list(rows))
    for patch in changes.pop("combatants", ()):
        rows[patch["id"]] = rows.get(patch["id"], {}) | patch
    log = {entry["position"]: entry for entry in (*view["log"], *changes.pop("log", ()))}
    for at in changes.pop("struck", ()):
        log[at] = log[at] | {"undone": True}
    for at in changes.pop("restored", ()):
        log[at] = {"position": at, "lines": log[at]["lines"]}
    for at in log.keys() & changes.pop("corrected", ()):
        log[at] = log[at] | {"corrected": True}
    for at in log.keys() & changes.pop("uncorrected", ()):
        log[at] = {name: value for name, value in log[at].items() if name != "corrected"}
    for at in changes.pop("retracted", ()):
        del log[at]
    combatants, entries = [rows[who] for who in order], [log[at] for at in sorted(log)]
    return view | changes | {"position": position, "combatants": combatants, "log": entries}
