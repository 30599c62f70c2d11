"""A timeline, as it would be read back from the store."""

from projections.updates.timeline import Timeline
from server.store import chain


def rebuilt_from_bytes(timeline):
    tip, stored = chain.Tip(), []
    for action in timeline.history.actions:
        lines, tip = chain.write(tip, action)
        stored += [line.content for line in lines]
    rebuilt = Timeline(timeline.rules)
    for action, _, _ in chain.read(chain.Tip(), stored):
        rebuilt.append(action)
    return rebuilt
