"""The shapes that screens and scripts receive. The TypeScript types are generated from these."""

from typing import Any, Literal

from msgspec import Struct

from domain.base import Data
from domain.dice.rolls import Die, Way
from domain.model.creatures import Side
from domain.model.state import Option, Outcome
from projections.entry_shapes import EntryButton, WordSwitch

Health = Literal["unhurt", "hurt", "bloodied", "down", "dead"]
Emblem = Literal[
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
]
Targets = Literal["foe", "foes", "friend", "none"]


class ViewModel(Struct, frozen=True):
    """The base of the shapes whose every field is always sent. A secret or unknown number is `null`."""


class Detail(ViewModel, frozen=True):
    """One labelled part of a number: `STR`, `+3`."""

    label: str
    amount: str


class Figure(ViewModel, frozen=True):
    """A number that can be opened to show its parts: `AC`, `15`; `To hit`, `+5`."""

    label: str
    value: str
    parts: tuple[Detail, ...] = ()


class Gauge(ViewModel, frozen=True):
    """A pool, a counter, a supply or a weapon's load. Commands take its `name`.

    One `of_entries` holds slots, of the level `slot`, or the uses of a spell or a feature.
    """

    name: str
    label: str
    value: int
    maximum: int | None = None
    spendable: bool = False
    of_entries: bool = False
    slot: int = 0


class ConditionView(ViewModel, frozen=True):
    """`ends` is the time left, in words. `clear` takes its `id` or its `name`."""

    id: str
    name: str
    level: int | None
    note: str
    ends: str
    secret: bool


class AmmoChoice(ViewModel, frozen=True):
    """A value for `ammo`. It may change whom the attack is aimed at, and may need no target."""

    value: str
    label: str
    about: str
    targets: Targets
    target_optional: bool


class AttackFlag(Data, frozen=True):
    """`value` is a switch of `attack`. With one that `repeats`, the same attack can be made again."""

    value: str
    label: str
    repeats: bool = False


class MoveButton(ViewModel, frozen=True):
    """One of the rule system's own moves, for `do`. With `options`, one is sent as `option`."""

    name: str
    label: str
    about: str
    targets: Literal["none", "one", "many"]
    options: tuple[Option, ...]
    chosen: str


class Odds(ViewModel, frozen=True):
    """The chances of an attack, from 0 to 1, and the damage that it deals on average, misses included."""

    hit: float
    critical: float
    damage: float | None
    text: str


class AttackButton(ViewModel, frozen=True):
    """An entry under `attacks`, ready to be drawn.

    Its shots are under `loaded` by its `name`, or else under `supplies` by its `ammo`. `blocked`
    says why it cannot be used now. Beyond `long_range` feet, the screen warns before the roll.
    `ammunition` is what it can fire or, where it has a load, be reloaded with. Where it is
    `modifiable`, it takes advantage and a bonus. Its `figures` are those of an attack about which
    nothing is said; a `Preview` has them for any flags, distance and target.
    `ammo_note` tells how far a slow reload has come, or that its ammunition is not counted. One with options,
    darts or a limit on its targets has those under `entry`.
    """

    name: str
    kind: Literal["attack", "save", "healing", "other"]
    targets: Targets
    figures: tuple[Figure, ...]
    reach: str
    long_range: int | None
    ammo: str
    tags: tuple[str, ...]
    notes: str
    blocked: str
    reload: Literal["no", "possible", "needed"]
    stowed: bool
    off_turn: Literal["no", "opportunity", "reaction", "legendary", "lair"]
    target_optional: bool
    modifiable: bool
    flags: tuple[AttackFlag, ...]
    ammunition: tuple[AmmoChoice, ...]
    ammo_note: str
    entry: EntryButton | None


class CombatantView(ViewModel, frozen=True):
    """One combatant. From `attacks` on, fields are filled only for whoever runs it.

    `seen_as`, for the DM, is its name among the players: `null` while they cannot see it. `granted` is
    what its effects let it do, `carried` what its supplies do, and `riders` what it can add to its last hit.
    `unusable` says, by name, why an entry's conditions do not hold. It is not asked about the reactions
    that are `muted`. `portrait` is a picture's id; without one, its token bears the `emblem`.
    """

    id: str
    name: str
    side: Side
    portrait: str
    emblem: Emblem
    waiting: bool
    hidden: bool
    seen_as: str | None
    group: str
    initiative: int | None
    delaying: bool
    defeated: bool
    health: Health | None
    hit_points: int | None
    max_hit_points: int | None
    temp_hit_points: int | None
    armor: tuple[Figure, ...]
    pools: tuple[Gauge, ...]
    conditions: tuple[ConditionView, ...]
    loaded: tuple[Gauge, ...]
    supplies: tuple[Gauge, ...]
    spent: tuple[str, ...]
    mine: bool
    attacks: tuple[AttackButton, ...] = ()
    weapon: str = ""
    wielding: tuple[str, ...] | None = None
    attacks_left: int = 0
    multiattack: str = ""
    can_add_damage: bool = False
    saves: tuple[Figure, ...] = ()
    traits: tuple[Detail, ...] = ()
    moves: tuple[MoveButton, ...] = ()
    spells: tuple[EntryButton, ...] = ()
    features: tuple[EntryButton, ...] = ()
    granted: tuple[EntryButton, ...] = ()
    carried: tuple[EntryButton, ...] = ()
    riders: tuple[EntryButton, ...] = ()
    switches: tuple[WordSwitch, ...] = ()
    muted: tuple[str, ...] = ()
    unusable: dict[str, str] = {}


class PromptView(ViewModel, frozen=True):
    """A question. It asks for the faces of `dice`, for one of `options`, or else for an amount.

    `who` is a combatant's id or `dm`. Only where it is `mine` may this audience answer.
    `modifiable` marks an attack roll, to which `modify` can still add. With `several`, the answer
    may be many options, with commas between. `roles` labels each of the `dice`.
    """

    id: str
    who: str
    name: str
    kind: str
    title: str
    mine: bool
    dice: tuple[int, ...] = ()
    options: tuple[Option, ...] = ()
    figure: Figure | None = None
    reasons: tuple[str, ...] = ()
    modifiable: bool = False
    roles: tuple[str, ...] = ()
    several: bool = False
    about: str = ""
    odds: Odds | None = None


class LogLine(Data, frozen=True):
    """A line of the log; `text` explains it in full. The other fields let a screen animate it.

    Lines of one attack, or of one call for saves, share a `subject`. A `round` or `turn` line is
    a heading. A `flag` is for the DM's attention. A `drama` line, under its `title`, takes over the
    table screen. `story` is the position of the entry that began what the line carries on, or 0 if its own
    entry did. `result` is a few words on how it came out: a type of damage, `success`, `ends`.
    """

    kind: Literal[
        "round",
        "turn",
        "attack",
        "use",
        "reaction",
        "defense",
        "roll",
        "verdict",
        "damage-roll",
        "damage",
        "healing",
        "saves",
        "save",
        "condition",
        "ammunition",
        "flag",
        "drama",
        "correction",
        "remark",
        "note",
    ]
    text: str
    subject: str = ""
    actor: str = ""
    target: str = ""
    weapon: str = ""
    title: str = ""
    dice: tuple[Die, ...] = ()
    way: Way | None = None
    total: int | None = None
    outcome: Outcome | Literal["passed", "failed"] | None = None
    targets: tuple[str, ...] = ()
    result: str = ""
    story: int = 0


class LogEntry(Data, frozen=True):
    """The lines of one command, at this audience's position. A later command has `corrected` it."""

    position: int
    lines: tuple[LogLine, ...]
    undone: bool = False
    corrected: bool = False


class TurnView(ViewModel, frozen=True):
    """`name` is who is acting, or `dm`; `null` while no round runs. `acting` holds their ids.

    `waits` has a sentence for each step that is held back by a prompt.
    """

    phase: Literal["preparing", "running", "ended"]
    round: int
    name: str | None
    acting: tuple[str, ...]
    next: tuple[str, ...]
    paused: bool
    lair: bool
    waits: tuple[str, ...]


class UndoView(ViewModel, frozen=True):
    """What `undo` would take back and `redo` restore, oldest first. Empty: there is nothing."""

    undo: tuple[str, ...] = ()
    redo: tuple[str, ...] = ()


class Control(ViewModel, frozen=True):
    """How a value is entered. A `record` has `fields`; a `list` has an `item`; a `map`, a `key` too.

    A choice listed as `accurate N` takes a number in place of the `N`. A control with a `name` and neither
    `fields` nor an `item` stands for the one of that name that has them. A record with `variants` uses
    only the fields that are listed there for the value of its first field.
    """

    control: str
    choices: tuple[str, ...]
    fields: "tuple[FieldView, ...]"
    key: "Control | None"
    item: "Control | None"
    name: str
    variants: dict[str, tuple[str, ...]] | None


class FieldView(ViewModel, frozen=True):
    """`inner` is given for a list, a map or a record."""

    name: str
    label: str
    control: str
    choices: tuple[str, ...]
    house: bool
    required: bool
    default: bool | int | str | None
    inner: Control | None


class Forms(ViewModel, frozen=True):
    """`arrival` are the fields that only a newcomer has. `armory` holds attacks, as in a file.

    The creatures of the rule systems that it `borrows_from` can join its fights.
    """

    name: str
    title: str
    creature: tuple[FieldView, ...]
    arrival: tuple[FieldView, ...]
    settings: tuple[FieldView, ...]
    armory: tuple[dict[str, Any], ...]
    borrows_from: tuple[str, ...]


class Mark(ViewModel, frozen=True):
    """A position at which a turn began."""

    position: int
    round: int
    turn: str


class Aimed(ViewModel, frozen=True):
    id: str
    name: str
    amount: int | None


class RollView(ViewModel, frozen=True):
    """An attack roll or a save that can be corrected. Its `faces` are empty if it was given as a total."""

    which: int
    title: str
    dice: tuple[int, ...]
    faces: tuple[int, ...]
    total: int
    on_this_line: bool


class LineView(ViewModel, frozen=True):
    """What the DM can do about one entry of the log: the `ways` to correct it, with whom it was
    aimed at, its `rolls`, and all that an undo back to it would take.
    """

    ways: tuple[Literal["target", "amount", "cancel", "roll"], ...]
    targets: tuple[Aimed, ...]
    undo: tuple[str, ...]
    rolls: tuple[RollView, ...]


class TurnSoFar(ViewModel, frozen=True):
    """All that `undo turn` would take, from the log's `first_line` on."""

    first_line: int | None
    undo: tuple[str, ...]


class RulesView(ViewModel, frozen=True):
    """A rule system's words, for pickers and forms. It never changes during a fight.

    With `stacking`, each die of advantage or disadvantage counts.
    """

    name: str
    title: str
    abilities: tuple[str, ...]
    skills: tuple[str, ...]
    conditions: tuple[Detail, ...]
    damage_types: tuple[str, ...]
    settings: tuple[FieldView, ...]
    hit_points_label: str
    stacking: bool
    armory: tuple[Detail, ...]
    ammunition: tuple[Detail, ...]


class View(ViewModel, frozen=True):
    """A whole fight for one audience. `combatants` are in turn order; `log` is its latest part.

    `standard` has the actions that belong to everyone, for an audience that runs somebody.
    """

    position: int
    name: str
    rules: RulesView
    settings: dict[str, Any]
    turn: TurnView
    scene: tuple[ConditionView, ...]
    combatants: tuple[CombatantView, ...]
    standard: tuple[EntryButton, ...]
    prompts: tuple[PromptView, ...]
    history: UndoView
    log: tuple[LogEntry, ...]


class Changes(Data, frozen=True):
    """What one command changed in a `View`; a field that is absent is as it was.

    `combatants` holds the `id` and the changed fields of each changed row, and all of a new one.
    `order` lists every row, if that changed. `struck`, `restored` and `retracted` are positions
    in the log: of entries now undone, no longer undone, and to be taken out. `log` holds entries
    to be put in by their position. The entries at `corrected` get that mark, and those at `uncorrected`
    lose it.
    """

    name: str | None = None
    settings: dict[str, Any] | None = None
    turn: TurnView | None = None
    scene: tuple[ConditionView, ...] | None = None
    combatants: tuple[dict[str, Any], ...] = ()
    order: tuple[str, ...] | None = None
    standard: tuple[EntryButton, ...] | None = None
    prompts: tuple[PromptView, ...] | None = None
    history: UndoView | None = None
    log: tuple[LogEntry, ...] = ()
    struck: tuple[int, ...] = ()
    restored: tuple[int, ...] = ()
    retracted: tuple[int, ...] = ()
    corrected: tuple[int, ...] = ()
    uncorrected: tuple[int, ...] = ()


class Preview(ViewModel, frozen=True):
    """The answer to `--showmods`, for one target, or a line of a `--preview`. `text` says all of it.

    `fails` is the target's chance to fail the save. `refusal` says why it is no target, where others are.
    """

    target: str
    text: str
    figures: tuple[Figure, ...]
    reasons: tuple[str, ...]
    odds: Odds | None
    fails: float | None = None
    refusal: str = ""
