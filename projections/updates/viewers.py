"""All who watch one fight."""

from projections.audience import Audience
from projections.updates.timeline import Timeline
from projections.updates.viewer import Viewer


class Viewers(dict[Audience, Viewer]):
    """An audience that is asked for gets a viewer, and keeps it."""

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self._timeline = timeline

    def __missing__(self, audience: Audience) -> Viewer:
        viewer = self[audience] = Viewer(self._timeline, audience)
        return viewer
