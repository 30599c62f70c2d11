"""The bodies and frames of the API. The TypeScript types are generated from these."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from domain.model.access import Role, SeatDice
from domain.model.commands import AnyCommand, Command, Name
from domain.model.proposals import Answer
from domain.model.state import Phase
from domain.model.table import Origin
from domain.refusal import Code, Refusal
from projections.shapes import (
    Changes,
    CombatantView,
    Forms,
    LogEntry,
    Mark,
    Preview,
    RulesView,
    View,
)

PROTOCOL = 1

CommandId = Annotated[str, Meta(min_length=1, max_length=64)]
ClaimKey = Annotated[str, Meta(min_length=16, max_length=64)]
Position = Annotated[int, Meta(ge=0, le=2**53)]


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Reply(Struct, frozen=True, omit_defaults=True):
    pass


class CommandRequest(Request, frozen=True):
    """Either `text`, a typed command, or `command`, a structured one."""

    id: CommandId
    text: str | None = None
    command: AnyCommand | None = None
    expect: Position | None = None

    def given(self) -> Command | str:
        if (self.text is None) == (self.command is None):
            raise Refusal("invalid", 'A command needs either "text" or "command", and not both.')
        return self.command or self.text or ""


class CommandFrame(CommandRequest, frozen=True, tag="command"):
    """With no `encounter`, for the one that is showing."""

    encounter: Name | None = None


class Withdraw(Request, frozen=True, tag="withdraw"):
    """Takes back the sender's command of this `id`. The answer is `withdrawn` or, too late, `ack`."""

    id: CommandId
    encounter: Name


class Hello(Request, frozen=True, tag="hello"):
    """With `table`, the client also gets a `table` frame, and another whenever that changes."""

    token: str
    protocol: int = PROTOCOL
    table: bool = False


class Watch(Request, frozen=True, tag="watch"):
    """The DM's screen follows this fight, or with `null` the one that is showing. A snapshot answers."""

    encounter: Name | None


class Ping(Request, frozen=True, tag="ping"):
    pass


class Pong(Reply, frozen=True, tag="pong"):
    pass


class Snapshot(Reply, frozen=True, tag="snapshot"):
    """Also sent when another fight is shown. With none showing, there is no `view`."""

    encounter: str | None
    position: int
    view: View | None


class Update(Reply, frozen=True, tag="update"):
    position: int
    changes: Changes


class Replay(Reply, frozen=True, tag="replay"):
    """For a table screen that asked for `table`: an earlier view to show, or `null` to go back to live."""

    view: View | None


class Ack(Reply, frozen=True, tag="ack"):
    id: str
    position: int
    previews: tuple[Preview, ...] = ()


class Withdrawn(Reply, frozen=True, tag="withdrawn"):
    id: str


class Refused(Reply, frozen=True, tag="refused"):
    """`remedy` is a typed command that is the way out. `forceable`: the DM may overrule this.

    `path` is the place of the fault in a creature that was sent.
    """

    id: str | None
    code: Code
    message: str
    remedy: str = ""
    forceable: bool = False
    path: tuple[str | int, ...] = ()


class TakeoverView(Reply, frozen=True):
    """A phone asks for `characters`, and shows `code` meanwhile. `plays` are those that it has already."""

    request: str
    code: str
    characters: tuple[str, ...]
    plays: tuple[str, ...] = ()


class SeatView(Reply, frozen=True):
    """`request` is that of the latest of `takeovers`. The DM has yet to acknowledge the `new` characters.

    `through` are the links, not revoked since, with which its holder could have come by the seat.
    """

    id: str
    characters: tuple[str, ...]
    connected: bool
    request: str = ""
    takeovers: tuple[TakeoverView, ...] = ()
    new: tuple[str, ...] = ()
    through: tuple[Role, ...] = ()


class EncounterView(Reply, frozen=True):
    id: str
    name: str
    ruleset: str
    showing: bool
    phase: Phase
    archived: bool
    standalone: bool
    origin: Origin
    added: str
    deleted: bool


class RestoreView(Reply, frozen=True):
    """At `time`, the table was set back to a backup that was `made` then."""

    time: str
    made: str


class Encounters(Reply, frozen=True):
    encounters: tuple[EncounterView, ...]


class Outline(Reply, frozen=True):
    """Who is in a fight, with the alike counted. Once it has begun, it was last `played` at that time."""

    friends: tuple[str, ...]
    enemies: tuple[str, ...]
    round: int
    played: str


class MemberView(Reply, frozen=True):
    """A character of the party, in brief. Its `version` counts its changes."""

    key: str
    name: str
    ruleset: str
    wounds: int
    supplies: dict[str, int]
    conditions: tuple[str, ...]
    version: int


class CharacterView(Reply, frozen=True):
    """A member of the party, with its `row` as a fight would show it and its `creature` as in a file.

    `drained_from` is its stat block's maximum, while its own is lower. `fight` names the one being played.
    """

    key: str
    ruleset: str
    version: int
    row: CombatantView
    creature: dict[str, Any]
    drained_from: int | None = None
    fight: str = ""
    summoned: tuple[CombatantView, ...] = ()
    calling: str = ""


class RetiredView(Reply, frozen=True):
    key: str
    name: str
    version: int


class PartyView(Reply, frozen=True):
    """After a command, `lines` says what it did."""

    characters: tuple[CharacterView, ...]
    retired: tuple[RetiredView, ...]
    rules: dict[str, RulesView]
    lines: tuple[str, ...] = ()


class VersionView(Reply, frozen=True):
    """`cause` is a fight's name, or what was done on the party's page."""

    version: int
    cause: str
    changes: tuple[str, ...]


class CharacterHistory(Reply, frozen=True):
    versions: tuple[VersionView, ...]


class PartyCommand(CommandRequest, frozen=True):
    """`ruleset` is needed only where the party has characters of several."""

    ruleset: Name | None = None


class RestoreVersions(Request, frozen=True):
    """For each key, the version to go back to. With 0, the character retires."""

    versions: dict[str, Position]


class DemoView(Reply, frozen=True):
    id: str
    name: str
    ruleset: str
    about: str


class ProposalView(Reply, frozen=True):
    """A player asks that `character` gain the spells and features `added`, and lose those `removed`.

    With a `code`, which its phone shows too, it is a whole character. That `renews` the sheet of one who is
    at the table. If it `takes_over`, another phone plays that one now.
    """

    id: str
    character: str
    added: tuple[str, ...]
    removed: tuple[str, ...]
    answer: Answer | None = None
    code: str = ""
    calling: str = ""
    renews: bool = False
    takes_over: bool = False


class TableFrame(Reply, frozen=True, tag="table"):
    """The table around the fight. The join link is for the DM and the screen; from `screens` on,
    all is for the DM. `addresses` are this computer's other addresses, as origins. `backdrop` is the
    id of the fight's picture, for every screen.
    The DM gets the open `proposals`, and a player their own, with the last few that were answered.
    """

    id: str
    name: str
    role: Role
    dice: SeatDice
    characters: tuple[str, ...] = ()
    closing_hash: str = ""
    links: dict[str, str] = {}
    screens: int = 0
    seats: tuple[SeatView, ...] = ()
    encounters: tuple[EncounterView, ...] = ()
    restores: tuple[RestoreView, ...] = ()
    party: tuple[MemberView, ...] = ()
    replaying: bool = False
    demos: tuple[DemoView, ...] = ()
    addresses: tuple[str, ...] = ()
    backdrop: str = ""
    edition: str = ""
    proposals: tuple[ProposalView, ...] = ()


ClientFrame = Hello | CommandFrame | Withdraw | Watch | Ping
ServerFrame = Snapshot | Update | Ack | Withdrawn | Refused | TableFrame | Replay | Pong


class NewTable(Request, frozen=True):
    name: Name


class TableLinks(Reply, frozen=True):
    id: str
    tokens: dict[str, str]
    links: dict[str, str]


class Created(Reply, frozen=True):
    id: str


class Picture(Reply, frozen=True):
    """The `id` is empty once the picture is removed."""

    id: str


class Restored(Reply, frozen=True):
    """What a backup holds, by name. The fights that are `unread` could not be replayed, and were left out."""

    table_name: str
    made: str
    fights: tuple[str, ...]
    party: tuple[str, ...]
    unread: tuple[str, ...] = ()


class Rename(Request, frozen=True):
    name: str


class NewCopy(Request, frozen=True):
    name: str | None = None


class NewBranch(Request, frozen=True):
    at: Position
    name: str | None = None


class Character(Reply, frozen=True):
    name: str
    taken: bool
    portrait: str = ""


class Characters(Reply, frozen=True):
    table_name: str
    characters: tuple[Character, ...]


class ClaimSeat(Request, frozen=True):
    """A claim that is sent again with the same random `key` gets the same answer."""

    character: Name
    key: ClaimKey | None = None
    take_over: bool = False


class WithdrawRequest(Request, frozen=True):
    """The `character` and `key` of a takeover that is no longer wanted."""

    character: Name
    key: ClaimKey


class AnswerRequest(Request, frozen=True):
    """`request` is the seat's, as the DM saw it, so that the answer reaches no other phone."""

    request: Name
    agreed: bool


class ProposeEntries(Request, frozen=True):
    """Each of `spells` is a shipped one's name or an entry. `remove` names what the character lists now."""

    key: ClaimKey
    character: Name
    spells: tuple[str | dict[str, Any], ...] = ()
    features: tuple[dict[str, Any], ...] = ()
    remove: tuple[Name, ...] = ()


class AnswerProposal(Request, frozen=True):
    agreed: bool


class Spellbook(Reply, frozen=True):
    """What a character lists, as in a file. Those that its classes give are not among them."""

    character: str
    ruleset: str
    classes: tuple[str, ...]
    spells: tuple[dict[str, Any], ...]
    features: tuple[dict[str, Any], ...]


class Spellbooks(Reply, frozen=True):
    characters: tuple[Spellbook, ...]


class RevokeLink(Request, frozen=True):
    """With `keep`, the other seats that came through the link end. Without it, every seat stays."""

    role: Literal["dm", "screen", "join", "spectator"]
    keep: tuple[Name, ...] | None = None


class AcknowledgeSeats(Request, frozen=True):
    """By seat, the `new` characters that the DM has seen."""

    seats: dict[str, tuple[str, ...]]


class RecallTokens(Request, frozen=True):
    """With a `table`, the browser's seat there is wanted too."""

    table: Name | None = None


class RecalledTokens(Reply, frozen=True):
    """By role, the token that this browser last used. `seat` is its player's token at the table asked for."""

    tokens: dict[str, str]
    seat: str = ""


class Archive(Request, frozen=True):
    archived: bool


class ShowReplay(Request, frozen=True):
    """`at` is a position of the DM's; the table screen gets what it could see then. `null` ends it."""

    encounter: Name
    at: Position | None


class SeatClaimed(Reply, frozen=True):
    token: str
    link: str


class Waiting(Reply, frozen=True):
    """The DM has not yet answered. Ask again with the same key. The console shows `code` too."""

    waiting: bool
    code: str


class ChooseDice(Request, frozen=True):
    dice: SeatDice


class ShowEncounter(Request, frozen=True):
    encounter: Name


class ChooseEdition(Request, frozen=True):
    edition: Name


class Complete(Request, frozen=True):
    text: str


class QrText(Request, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=500)]


class Suggestion(Reply, frozen=True):
    """`line` is the whole line once this is taken."""

    label: str
    line: str
    hint: str = ""


class Completion(Reply, frozen=True):
    usage: str
    suggestions: tuple[Suggestion, ...]


class CommandHelp(Reply, frozen=True):
    name: str
    usage: str
    about: str
    dm_only: bool


class Help(Reply, frozen=True):
    commands: tuple[CommandHelp, ...]


class Rulesets(Reply, frozen=True):
    rulesets: tuple[Forms, ...]


class StatBlock(Reply, frozen=True):
    creature: dict[str, Any]


class Marks(Reply, frozen=True):
    """`position` is the latest."""

    position: int
    marks: tuple[Mark, ...]


class LogPage(Reply, frozen=True):
    log: tuple[LogEntry, ...]
