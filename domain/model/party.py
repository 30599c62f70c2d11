"""The party: the characters that belong to a table, each with its history."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from domain.base import Data
from domain.model.characters import Character
from domain.model.creatures import Creature
from domain.model.events import Event
from domain.model.state import Effect
from domain.names import fold


class CharacterStored(Event, frozen=True):
    """A character as it now is, through the fight `encounter` or, with none, on the party's own page.

    `joined_as` is its first name, by which seats and fights know it. With `new`, it takes the place of any
    retired character of that name, whose versions stay in the history. Release 0.1 stored a `partial` one:
    the rest is in that fight. A version with a `sheet` only records that this sheet was imported.
    """

    ruleset: str
    joined_as: str
    character: Character
    encounter: str = ""
    note: str = ""
    new: bool = False
    partial: bool = False
    sheet: Creature | None = None


class CharacterRetired(Event, frozen=True):
    key: str


class EncounterApplied(Event, frozen=True):
    """The party holds all that a fight did up to this action.

    The fight is now the latest of the characters who `entered`, and none of those who `left`.
    """

    encounter: str
    action: int
    entered: tuple[str, ...] = ()
    left: tuple[str, ...] = ()


class Member(Data, frozen=True):
    """`fights` holds those that it is in, with the one that it last entered at the end.

    `fights_listed` is how many fights the table had when release 0.1 last stored it. The first `inherited`
    versions of its history are those of a retired character whose name it took.
    """

    history: tuple[CharacterStored, ...]
    fights: tuple[str, ...] = ()
    retired: bool = False
    fights_listed: int = 0
    inherited: int = 0

    @property
    def own_history(self) -> tuple[CharacterStored, ...]:
        return self.history[self.inherited :]

    @property
    def ruleset(self) -> str:
        return self.history[-1].ruleset

    @property
    def joined_as(self) -> str:
        return self.history[-1].joined_as

    @property
    def character(self) -> Character:
        return self.history[-1].character

    def sheets(self) -> list[Creature]:
        """The stat block that it joined with, and each sheet that was imported since."""
        first, *later = self.own_history
        return [first.character.creature, *(stored.sheet for stored in later if stored.sheet)]

    def stat_blocks(self) -> list[Creature]:
        """Each stat block that the member has had, oldest first."""
        blocks = [stored.character.creature for stored in self.own_history]
        return [block for block, last in zip(blocks, [None, *blocks], strict=False) if block != last]


def key_of(ruleset: str, joined_as: str) -> str:
    """It can stand in a path, whatever the name holds."""
    return f"{ruleset}.{fold(joined_as).encode().hex()}"


def evolve(members: Mapping[str, Member], event: Event, fights_listed: int) -> dict[str, Member]:
    changed: dict[str, Member] = {}
    match event:
        case CharacterStored():
            key = key_of(event.ruleset, event.joined_as)
            member = members.get(key, Member(()))
            if event.new:
                member = Member(member.history, inherited=len(member.history))
            member = replace(member, history=(*member.history, event))
            if event.partial:
                member = Member(member.history, (event.encounter,), fights_listed=fights_listed)
            changed[key] = member if event.encounter else replace(member, retired=False)
        case CharacterRetired():
            changed[event.key] = replace(members[event.key], retired=True)
        case EncounterApplied():
            for key in (*event.left, *event.entered):
                others = tuple(fight for fight in members[key].fights if fight != event.encounter)
                fights = (*others, event.encounter) if key in event.entered else others
                changed[key] = replace(members[key], fights=fights)
    return {**members, **changed}


class Party(Data, frozen=True):
    """The members of one rule system, by their folded `joined_as`, as one fight is given them.

    Those who have `moved_on` were in a later fight, so this one neither changes them nor follows them.
    `busy` names, for each who is in another fight that is being played, that fight.
    """

    members: dict[str, Member] = {}
    moved_on: frozenset[str] = frozenset()
    busy: dict[str, str] = {}
    edition: str = ""

    def named(self, name: str) -> Member | None:
        """By its name or, failing that, by one that it had before."""
        wanted, active = fold(name), [member for member in self.members.values() if not member.retired]
        return next((m for m in active if fold(m.character.name) == wanted), None) or next(
            (m for m in active if any(fold(old.character.name) == wanted for old in m.own_history)), None
        )

    def described(self, creature: Creature) -> Member | None:
        """Where a name has passed to another member, an old file's stat block tells whom it means."""
        named, given = self.named(creature.name), replace(creature, initiative=None, group="")
        if named is None or given == Creature(creature.name, "players"):
            return named
        for member in (named, *(other for other in self.members.values() if not other.retired)):
            if any(replace(block, initiative=None, group="") == given for block in member.stat_blocks()):
                return member
        return named

    def character(self, member: Member) -> Character:
        """Without the effects that hung on a concentration which ended while their bearer was elsewhere."""
        character = member.character
        if not any(effect.parent for effect in _effects(character)):
            return character
        held = {"", *(effect.id for other in self.members.values() for effect in _effects(other.character))}
        return _only_held(character, held)


def _effects(character: Character) -> Iterator[Effect]:
    return (effect for one in (character, *character.summoned) for effect in one.effects)


def _only_held(character: Character, held: set[str]) -> Character:
    summoned = (_only_held(one, held) for one in character.summoned)
    effects = tuple(effect for effect in character.effects if effect.parent in held)
    return replace(character, effects=effects, summoned=tuple(one for one in summoned if one.bond))
