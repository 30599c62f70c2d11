"""Writing a fight's changes back to the party: each once, and none after a character has moved on."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from domain.engine.carrying import character_of
from domain.engine.ruleset import Ruleset
from domain.model import events as e
from domain.model import table as t
from domain.model.characters import Character, merged, placed_like, rewritten
from domain.model.creatures import FORM
from domain.model.evolve import trail_of
from domain.model.history import MOVES, Action, History, Moment, route
from domain.model.party import CharacterRetired, CharacterStored, EncounterApplied, Member, Party, key_of
from domain.model.state import Combatant, Fight
from domain.model.table import Table
from domain.names import fold
from domain.slicing import yield_point


class TableFight(NamedTuple):
    """A fight of the table."""

    id: str
    rules: Ruleset
    history: History


def follows(table: Table, encounter: str, member: Member) -> bool:
    """Whether a fight and a character still change each other.

    That stops once the fight has ended and the character has gone into another. Undoing the end does not
    bring it back.
    """
    listed = table.encounters[encounter]
    if not listed.was_ended:
        return True
    if listed.phase != "ended":
        return encounter in member.fights
    played = [fight for fight in member.fights if table.encounters[fight].phase != "preparing"]
    return played[-1:] == [encounter]


def party_for(table: Table, ruleset: str, encounter: str = "") -> Party:
    members = {fold(m.joined_as): m for m in table.party.values() if m.ruleset == ruleset}
    showing = table.encounters.get(table.showing or "")
    played = showing if showing and showing.phase == "running" and table.showing != encounter else None
    return Party(
        members,
        frozenset(name for name, m in members.items() if encounter and not follows(table, encounter, m)),
        {name: played.name for name, m in members.items() if played and table.showing in m.fights},
        table.edition,
    )


class WriteBack:
    """Gathers a table's events. Each is applied as it is emitted, so later ones build on it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.events: list[e.Event] = []

    def emit(self, event: e.Event) -> None:
        self.events.append(event)
        self.table = t.evolve(self.table, event)
        yield_point()

    def settle(self, source: TableFight) -> None:
        """Write back every action of the fight that has not been written back yet."""
        listed, history = self.table.encounters[source.id], source.history
        # Both are read at once, since play may go on at a later yield point.
        last, fight = len(history.actions) - 1, history.fight
        if listed.standalone:
            return
        if listed.applied is None:
            self._link(source)
        elif listed.applied < last:
            before = self._characters(source, history.state(history.moment(listed.applied)))
            if before != self._characters(source, fight):
                self._apply(source, before, fight, last)

    def add(self, source: TableFight, added: t.EncounterAdded) -> None:
        """List a new fight, and write back what its script has done."""
        self.emit(added)
        history = source.history
        if added.inherited and not added.standalone:
            # What was done in the original has reached the party already, and must not again.
            keys = (key for key, c in self._combatants(source, history.fight) if c.place != "gone")
            entered = tuple(dict.fromkeys(key for key in keys if key in self.table.party))
            self.emit(EncounterApplied(source.id, len(history.actions) - 1, entered))
        elif not added.standalone:
            self.emit(EncounterApplied(source.id, 0))
            arrivals = _arrivals(source, history.standing.head.back())
            self._apply(source, arrivals, history.fight, len(history.actions) - 1, joining=arrivals)
        self._progress(source, history.fight)

    def act(self, source: TableFight, action: Action, after: Fight) -> None:
        """Write back an action that is about to be stored. Both go in one transaction."""
        if not self.table.encounters[source.id].standalone:
            self.settle(source)
            if type(action.events[0]) in MOVES:
                self._undo_or_redo(source, action, after)
            elif type(action.events[0]) is e.PartyUpdated:
                self._caught_up(source, action, after)
            else:
                joining = _arrivals_in(source, source.history.fight, action)
                before = self._characters(source, source.history.fight) | joining
                self._apply(source, before, after, action.number, joining=joining)
        self._progress(source, after)

    def _progress(self, source: TableFight, fight: Fight) -> None:
        if fight.phase != self.table.encounters[source.id].phase:
            self.emit(t.EncounterProgressed(source.id, fight.phase))

    def _combatants(self, source: TableFight, fight: Fight) -> list[tuple[str, Combatant]]:
        """The party's combatants with their keys, in order of joining. One who came back is listed twice.

        A member who has changed sides is still a member. A foe who only shares a character's name is not.
        """
        keyed = [(key_of(source.rules.name, c.joined_as), c) for c in fight.combatants.values()]
        members = {key for key, member in self.table.party.items() if source.id in member.fights}
        turned = members - {key for key, combatant in keyed if combatant.is_character}
        return [(key, combatant) for key, combatant in keyed if combatant.is_character or key in turned]

    def _characters(self, source: TableFight, fight: Fight) -> dict[str, Character]:
        """The party's characters as this fight has them, by their ids in it."""
        return {c.id: character_of(source.rules, fight, c) for _, c in self._combatants(source, fight)}

    def _store(self, source: TableFight, member: Member, character: Character) -> None:
        if character != member.character:
            self.emit(CharacterStored(member.ruleset, member.joined_as, character, source.id))

    def _apply(
        self,
        source: TableFight,
        before: dict[str, Character],
        fight: Fight,
        number: int,
        *,
        joining: Iterable[str] = (),
        after: dict[str, Character] | None = None,
    ) -> None:
        """Change the members as the fight changed them from `before`.

        An undo or a redo says what they are `after` it, and takes back only what nothing has changed since.
        """
        listed, now = self.table.encounters[source.id], after or self._characters(source, fight)
        starts_or_ends = fight.phase not in (listed.phase, "preparing")
        took_part: dict[str, bool] = {}
        differs = False
        for key, combatant in self._combatants(source, fight):
            member, who = self.table.party.get(key), combatant.id
            differs = differs or who in joining or before.get(who) != now[who]
            arrives = who in joining or who not in before
            if member is None or (member.retired and arrives and (after is None or not member.fights)):
                if who not in joining and listed.was_ended:
                    continue
                # Stored as it arrived, so that its file still matches after a script has changed it.
                first = before.get(who, now[who])
                self.emit(CharacterStored(source.rules.name, combatant.joined_as, first, source.id, new=True))
                self._store(source, self.table.party[key], now[who])
            elif who in joining or follows(self.table, source.id, member):
                was = before.get(who, now[who])
                self._store(source, member, merged(member.character, was, now[who], counts_add=after is None))
            else:
                took_part[key] = False
                continue
            took_part[key] = took_part.get(key) or combatant.place != "gone" or who in fight.order
        within = {key for key in took_part if source.id in self.table.party[key].fights}
        entered = tuple(key for key in took_part if took_part[key] and (starts_or_ends or key not in within))
        left = tuple(key for key in took_part if key in within and not took_part[key])
        if differs or entered or left or after is not None:
            self.emit(EncounterApplied(source.id, number, entered, left))

    def _undo_or_redo(self, source: TableFight, action: Action, fight: Fight) -> None:
        """Changes that came from the party in between are neither undone nor redone."""
        history = source.history
        struck, restored = route(history.standing.head, history.moved_by(action).head)
        moved = restored or struck
        assert moved[0].parent is not None
        arrivals = _arrivals(source, moved)
        earlier = arrivals | self._characters(source, history.state(moved[0].parent))
        for moment in (one for one in moved if one.is_party_update):
            was = self._characters(source, history.before(moment))
            for who, now in self._characters(source, history.state(moment)).items():
                if who in earlier and who in was:
                    earlier[who] = merged(now, was[who], earlier[who], counts_add=False)
        here, there = self._characters(source, history.fight), self._characters(source, fight)
        if restored:
            self._apply(source, earlier, fight, action.number, joining=arrivals, after=there)
            return
        for key, combatant in reversed(self._combatants(source, history.fight)):
            if (member := self.table.party.get(key)) is None:
                continue
            if (who := combatant.id) in arrivals and follows(self.table, source.id, member):
                undone = merged(member.character, here[who], earlier[who], counts_add=False)
                self._store(source, member, undone)
            if combatant.is_character and not _was_in(source, key, fight, moved[0].parent):
                self._take_back_arrival(source, key, action.number)
        self._apply(source, here, fight, action.number, after=there | earlier)

    def _take_back_arrival(self, source: TableFight, key: str, number: int) -> None:
        """A character who was typed in by mistake, and is in no other fight, leaves the party again."""
        member = self.table.party[key]
        self.emit(EncounterApplied(source.id, number, left=(key,)))
        only_here = all(stored.encounter == source.id for stored in member.own_history)
        if only_here and not self.table.party[key].fights and not member.retired:
            self.emit(CharacterRetired(key))

    def _caught_up(self, source: TableFight, action: Action, fight: Fight) -> None:
        """Write back what the rules made of the party's new numbers, such as that a character is awake."""
        party = party_for(self.table, source.rules.name, source.id)
        for key, combatant in self._combatants(source, fight):
            member = self.table.party.get(key)
            pulled = combatant.is_character and combatant.place != "gone"
            if member and pulled and follows(self.table, source.id, member):
                given = placed_like(party.character(member), combatant.creature)
                now = character_of(source.rules, fight, replace(combatant, name=given.name))
                self._store(source, member, merged(member.character, given, now, counts_add=False))
        self.emit(EncounterApplied(source.id, action.number))

    def complete(self, source: TableFight, member: Member) -> None:
        """Release 0.1 left a character's maximum, name and most conditions in the fight that stored it."""
        key = key_of(member.ruleset, member.joined_as)
        fight, character = _as_it_ended(source.history), member.character
        if fight and (combatant := dict(self._combatants(source, fight)).get(key)):
            character = character_of(source.rules, fight, combatant)
        self.emit(CharacterStored(member.ruleset, member.joined_as, character, source.id))

    def _link(self, source: TableFight) -> None:
        """A fight from release 0.1 holds copies of its characters. From here on, it refers to the members."""
        history, listed = source.history, self.table.encounters[source.id]
        last, fight, head = len(history.actions) - 1, history.fight, history.standing.head
        self.emit(EncounterApplied(source.id, last))
        if ended := listed.was_ended and _as_it_ended(history):
            self._apply(source, self._characters(source, ended), fight, last)
            return
        place = list(self.table.encounters).index(source.id)
        before = _arrivals(source, head.back())
        for key, combatant in dict(self._combatants(source, fight)).items():
            if (member := self.table.party.get(key)) is None or (copy := before.get(combatant.id)) is None:
                continue
            is_newer = 0 < member.fights_listed <= place
            # Numbers that were carried in came from the party, and must not be applied to it again.
            carried = (self.table.party if listed.phase == "preparing" else listed.party_at_start).get(key)
            if carried and not carried.retired and fight.party_carried_in:
                own = {"name": copy.name, "creature": copy.creature, "max_hit_points": copy.max_hit_points}
                before[combatant.id] = carried.character if is_newer else replace(carried.character, **own)
            elif is_newer:
                character, _ = rewritten(member.character, copy.creature, member.stat_blocks())
                self._store(source, member, character)
        self._apply(source, before, fight, last)


def partly_stored(table: Table) -> Iterator[Member]:
    """The members from release 0.1 that have been in no fight since the one that stored them."""
    for key, member in table.party.items():
        if member.history[-1].partial and not any(
            listed.phase == "running" and listed.party_at_start.get(key) == member
            for listed in table.encounters.values()
        ):
            yield member


def _as_it_ended(history: History) -> Fight | None:
    """The fight as it last was while it was over."""
    endings = [action.number for action in history.actions if e.FightEnded in map(type, action.events)]
    for number in range(len(history.actions) - 1, endings[0] - 1, -1) if endings else ():
        if (fight := history.state(history.moment(number))).phase == "ended":
            return fight
    return None


def _was_in(source: TableFight, key: str, fight: Fight, moment: Moment) -> bool:
    """Whether, by this moment, the fight had a member as one of its characters."""
    own = {who: c for who, c in fight.combatants.items() if key_of(source.rules.name, c.joined_as) == key}
    if not own or any(combatant.is_character for combatant in own.values()):
        return bool(own)
    return not own.keys().isdisjoint(_arrivals(source, moment.back()))


def _arrivals(source: TableFight, moments: Iterable[Moment]) -> dict[str, Character]:
    found: dict[str, Character] = {}
    for moment in moments:
        if adds_character(moment.action):
            found |= _arrivals_in(source, source.history.before(moment), moment.action)
    return found


def adds_character(action: Action) -> bool:
    return any(
        type(event) is e.CombatantAdded and event.creature.side == "players" for event in action.events
    )


def _arrivals_in(source: TableFight, before: Fight, action: Action) -> dict[str, Character]:
    """The characters that an action brings in, as the party had them before a file's stat block."""
    if not adds_character(action):
        return {}
    trail = trail_of(before, action.events)
    unedited = {
        event.who: fight
        for event, fight in zip(action.events, trail, strict=False)
        if type(event) is e.CreatureEdited and event.field != FORM
    }
    return {
        who: character_of(source.rules, (fight := unedited.get(who, trail[-1])), fight.combatants[who])
        for who, combatant in trail[-1].combatants.items()
        if combatant.is_character and who not in before.combatants
    }
