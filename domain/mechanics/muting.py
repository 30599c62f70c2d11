"""`offers`: switching off the questions about a creature's reactions for this fight, and on again."""

from domain import names
from domain.engine.decision import Decision, handles
from domain.mechanics import cues
from domain.model.commands import SetOffers
from domain.model.events import OffersSet
from domain.refusal import Refusal


@handles(SetOffers)
def set_offers(decision: Decision, command: SetOffers) -> None:
    user = decision.actor(command)
    asked = (one.entry.name for one in cues.chosen_entries(user) if one.entry.on not in cues.NEVER_ASKED)
    known = tuple(dict.fromkeys((*asked, *sorted(user.muted))))
    if not known:
        raise Refusal("not-allowed", f"{decision.name(user)} has no reaction to be asked about.")
    chosen = (names.pick(command.name, known, "reaction"),) if command.name else known
    decision.emit(OffersSet(user.id, chosen, on=command.state == "on"))
