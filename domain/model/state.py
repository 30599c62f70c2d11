"""A fight at one moment. Nothing here is ever changed in place, the maps included."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from domain.base import Data, Document
from domain.dice.expressions import Plan, Reason
from domain.dice.rolls import Roll
from domain.model.creatures import Bonus, Creature, Defense, Node, Trigger, Weapon

DM = "dm"
LAIR = "lair"
"""The lair's id in the turn order."""

EDITION = "edition"
"""The setting that chooses among a rule system's editions."""

ROUNDS_IN = {"minutes": 10, "hours": 600, "days": 14_400}
"""A round is six seconds."""

DEAD = "dead"
CONCENTRATING = "concentrating"
READIED = "readied"
SUMMONED = "summoned"
SURPRISED = "surprised"

FOLLOWS_SUMMONER = "follows-summoner"
"""The feature of a summoned creature that rolls no initiative: its turn comes just after its summoner's."""

FALL = "fall"
"""The procedure that waits while a creature at 0 hit points may yet stay up."""

FIGHT_END = "fight-end"
"""The moment that an effect which lasts for the fight has under `until`."""

Outcome = Literal["hit", "miss", "critical-hit", "critical-miss"]
HITS = ("hit", "critical-hit")
Cover = Literal["", "half", "three-quarters"]
Phase = Literal["preparing", "running", "ended"]
Edge = Literal["start", "end"]


class Duration(Data, frozen=True):
    """Ends at this edge of the anchor's turn in `round`; with no anchor, as that round starts."""

    round: int
    anchor: str = ""
    edge: Edge = "start"
    counted: bool = False


class SaveEnds(Data, frozen=True):
    """The save that ends an effect. If the effect is `magical`, so is each of these saves."""

    ability: str
    dc: int
    magical: bool = False


class OwnForm(Data, frozen=True):
    """What a creature gets back when it leaves another's form. `temporary` hit points came with that form.

    In the party's record the character is itself, and this holds the borrowed form.
    """

    creature: Creature
    hit_points: int | None
    max_hit_points: int | None
    wielding: tuple[str, ...] | None = None
    keeps_health: bool = False
    temporary: bool = False

    def stat_block(self, worn: Creature) -> Creature:
        """A creature has one picture in any form, and may have been given another meanwhile."""
        return replace(self.creature, portrait=worn.portrait)


class Effect(Data, frozen=True):
    """A condition on a combatant. It ends with its `parent`, and, if `once`, with its first use.

    It also ends at any moment in `until`, or with a check against `escape`. Its bearer may use its `actions`.
    `origin` is the entry that laid it, without its nodes. That has a `level` while the spell lasts.
    One that is carried between fights has the `joined_as` of the character who was its `user`.
    """

    id: str
    name: str
    level: int | None = None
    source: str = ""
    note: str = ""
    duration: Duration | None = None
    save: SaveEnds | None = None
    parent: str = ""
    bonuses: tuple[Bonus, ...] = ()
    once: bool = False
    secret: bool = False
    until: tuple[str, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    actions: tuple[Weapon, ...] = ()
    origin: Weapon | None = None
    escape: int | None = None
    own_form: OwnForm | None = None
    user: str = ""

    @property
    def levels(self) -> int:
        """An effect with no level counts as one."""
        return 1 if self.level is None else self.level

    @property
    def is_delayed(self) -> bool:
        """It is only something that has yet to happen once, so two of a kind both count."""
        return self.once and bool(self.triggers) and not (self.bonuses or self.actions)


class Combatant(Data, frozen=True):
    """`known_as` is its name among the players, from the moment that they first see it.

    `seen` is whether they see it now; `evolve` keeps it, since every line of the log asks.
    A seat holds a character by `joined_as`, so that renaming it unseats nobody. `attacked_with` lists
    the weapons of this turn's own attacks; `melee` has the round of its last melee attack on each
    target; `fired` counts what left each supply. `muted` names the reactions that it is not asked about.
    `edition` is the fight's, for the rules that see only a combatant.
    """

    id: str
    name: str
    creature: Creature
    hit_points: int | None = None
    max_hit_points: int | None = None
    temp_hit_points: int = 0
    place: Literal["present", "waiting", "gone"] = "present"
    hidden: bool = False
    known_as: str = ""
    joined_as: str = ""
    initiative: int | None = None
    pools: dict[str, int] = {}
    supplies: dict[str, int] = {}
    loaded: dict[str, int] = {}
    wielding: tuple[str, ...] | None = None
    effects: tuple[Effect, ...] = ()
    spent: frozenset[str] = frozenset()
    attacks_left: int = 0
    last_weapon: str = ""
    attacked_with: frozenset[str] = frozenset()
    melee: dict[str, int] = {}
    loaded_with: dict[str, str] = {}
    fired: dict[str, int] = {}
    armor_class_revealed: bool = False
    seen: bool = False
    muted: frozenset[str] = frozenset()
    edition: str = ""
    run_by: str = ""

    @property
    def is_character(self) -> bool:
        return self.creature.side == "players"

    @property
    def player(self) -> str:
        """The `joined_as` of the character whose player runs it: itself, or its summoner. Else empty."""
        return self.joined_as if self.creature.side == "players" else self.run_by

    @property
    def is_played(self) -> bool:
        """Whether a player runs it, so that the party knows all about it."""
        return self.creature.side == "players" or bool(self.run_by)

    @property
    def form(self) -> Effect | None:
        """The effect that gives it another creature's form."""
        return next((effect for effect in self.effects if effect.own_form), None)

    @property
    def defeated(self) -> bool:
        """Out of the fight: its turns are skipped."""
        if self.hit_points == 0 and not self.is_character and "death-saves" not in self.creature.features:
            return True
        return bool(self.effects) and self.has(DEAD)

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    def has(self, name: str) -> bool:
        return bool(self.effects) and self.effect(name) is not None

    def has_openly(self, name: str) -> bool:
        return any(effect.name == name and not effect.secret for effect in self.effects)

    def opposes(self, other: "Combatant") -> bool:
        return (self.creature.side == "enemies") != (other.creature.side == "enemies")

    def default_weapon(self) -> Weapon:
        weapons = self.creature.weapons
        for weapon in weapons:
            if weapon.name == self.last_weapon:
                return weapon
        return (self.wielding and self.creature.weapon(self.wielding[0])) or weapons[0]


class Modifier(Data, frozen=True):
    label: str
    value: int
    secret: bool = False


class Armor(Data, frozen=True, cache_hash=True):
    """A number that an attack must reach, with its parts."""

    label: str
    value: int
    parts: tuple[Modifier, ...] = ()


class Circumstances(Data, frozen=True, cache_hash=True):
    """What the attacker and the DM said about an attack."""

    distance: int | None = None
    cover: Cover = ""
    advantage: int = 0
    disadvantage: int = 0
    bonuses: tuple[str, ...] = ()
    ammo: str = ""
    carrying: str = ""
    offhand: bool = False
    opportunity: bool = False
    approach: bool = False
    charge: bool = False
    two_handed: bool = False
    forced: bool = False
    said: tuple[str, ...] = ()


class Laid(Data, frozen=True):
    who: str
    effect: Effect


class Attack(Data, frozen=True):
    """An attack roll on one target. `rolled` to `overflow` add up all of its damage.

    `wounds` is the part that came off hit points; `armor`, the class that the target chose.
    Effects that reactions `lent` hold for this attack alone. `turn` counts the turns before its verdict.
    """

    id: str
    attacker: str
    target: str
    weapon: Weapon
    circumstances: Circumstances = Circumstances()
    melee: bool = False
    defenses: tuple[Defense, ...] = ()
    armor: str = ""
    choices: dict[str, str] = {}
    roll: Roll | None = None
    outcome: Outcome | None = None
    rolled: dict[str, int] = {}
    taken: int = 0
    wounds: int = 0
    overflow: int = 0
    closed: bool = False
    lent: tuple[Laid, ...] = ()
    turn: int = 0

    @property
    def hit(self) -> bool:
        return self.outcome in HITS


class SaveCall(Data, frozen=True):
    """One save asked of several targets, with the damage and the effect that depend on it.

    `ends` names an effect that a failure (or a success) ends. `cause` is the attack behind it.
    With `check`, a skill or an ability, it is an ability check that is asked for.
    `bonuses` are its entry's own, and `said` is what was said with that entry.
    The jobs `on_failure` and `on_success` are run for each target, and `afterwards` once all are settled.
    """

    id: str
    targets: tuple[str, ...]
    ability: str
    dc: int | None
    name: str = ""
    source: str = ""
    cause: str = ""
    open_dc: bool = False
    cover: Cover = ""
    reasons: tuple[Reason, ...] = ()
    damage: Plan | None = None
    qualities: tuple[str, ...] = ()
    half: bool = False
    full: bool = False
    on_fail: Effect | None = None
    ends: str = ""
    ends_on: Literal["failure", "success"] = "failure"
    secret: bool = False
    check: str = ""
    bonuses: tuple[Bonus, ...] = ()
    said: tuple[str, ...] = ()
    on_failure: "NodesJob | None" = None
    on_success: "NodesJob | None" = None
    afterwards: "NodesJob | None" = None

    @property
    def is_death_save(self) -> bool:
        """One is called for only while its failure may yet be changed. Its result is a `DiceRolled`."""
        return not (self.ability or self.check)

    @property
    def title(self) -> str:
        return f"{self.check} check" if self.check else f"{self.ability.capitalize() or 'Death'} save"

    def deals_damage(self, *, passed: bool) -> bool:
        return self.damage is not None and (self.half or self.full or not passed)


class Saves(Data, frozen=True):
    """The progress of a call for saves. `taken` has each target's damage, by type."""

    call: SaveCall
    damage: Roll | None = None
    passed: dict[str, bool] = {}
    rolls: dict[str, Roll] = {}
    settled: frozenset[str] = frozenset()
    taken: dict[str, dict[str, int]] = {}


class RollInput(Data, frozen=True):
    """What a player said about a roll: its faces, or its total, or who is to roll it, and who said so.

    With `replayed`, which only a job from release 0.1 has, the faces are the server's own.
    """

    faces: tuple[int, ...] = ()
    total: int | None = None
    natural: int | None = None
    dice: Literal["auto", "manual"] | None = None
    by: str = ""
    replayed: bool = False


class Carried(Data, frozen=True):
    """A character's numbers, as release 0.1 stored them. `pools` holds how far each is from its start."""

    name: str
    wounds: int = 0
    temp_hit_points: int = 0
    pools: dict[str, int] = {}
    supplies: dict[str, int] = {}
    loaded: dict[str, int] = {}
    loaded_with: dict[str, str] = {}
    effects: tuple[Effect, ...] = ()


class Change(Data, frozen=True):
    kind: str
    name: str
    by: int


class Recount(Data, frozen=True):
    """How a correction changes what `action` did to one combatant's health. Subjects name its events.

    `everything` is withdrawn, or the events that it is to be `without`. New `damage` from `subject`, new
    `healing` or another result of a `death_save` takes the place of the first event that it `replaces`.
    """

    action: int
    everything: bool = False
    without: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    damage: int | None = None
    subject: str = ""
    healing: int | None = None
    death_save: str = ""


class Backdating(Data, frozen=True):
    """A job that corrects `action` goes by the fight as it was before that `event` of that `line`.

    Its damage takes the place of the damage with the subjects that it `replaces`. `withstood` is the total of
    the save that kept a concentration against them. The players did not see a roll that is `secret`.
    """

    action: int
    line: int
    event: int = 0
    replaces: tuple[str, ...] = ()
    withstood: int | None = None
    secret: bool = False


class Job(Data, frozen=True, tag_field="kind", tag="plain"):
    """A run of a procedure, as a prompt stores it: the `step` to go on from, and the job to run `then`.

    Each subclass adds what one kind of job needs. Only its own player sees a `secret` job's question.
    `causes` are the written triggers that led to it. `asked` marks the offers that it has made.
    """

    procedure: str
    who: str = ""
    subject: str = ""
    step: str = ""
    secret: bool = False
    then: "AnyJob | None" = None
    backdating: Backdating | None = None
    causes: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()


class RollJob(Job, frozen=True, kw_only=True, tag="roll"):
    """Its `roll` may be typed ahead. It runs again for each subject in `queue`, with the faces left."""

    roll: RollInput = RollInput()
    queue: tuple[str, ...] = ()


class PlannedJob(RollJob, frozen=True, kw_only=True, tag="planned-roll"):
    """A roll whose dice were settled as the job began: healing, added damage, a free roll.

    The same roll applies to the `others`. `pool`, `beyond` and `shared` are its node's.
    `entry` is what deals its damage.
    """

    plan: Plan
    qualities: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    pool: str = ""
    beyond: bool = False
    shared: bool = False
    entry: Weapon | None = None


class AttackJob(RollJob, frozen=True, kw_only=True, tag="attack"):
    damage: RollInput = RollInput()


class NodesJob(AttackJob, frozen=True, kw_only=True, tag="nodes"):
    """The `nodes` of an activity that are still to be performed. Its effects end with `parent`.

    Where a save is called for again, the damage of the `earlier_call` stands. The first node is `done` for so
    many targets. `dealt` is what the last damage took from each target, by type, and `moment_damage` that of
    the moment. An effect may repeat the save in `repeats`. A trigger's job has its `bearer`, and the `effect`
    that carries it. A job that goes on `regardless` does so though its user can no longer act.
    """

    attack: Attack
    nodes: tuple[Node, ...]
    targets: tuple[str, ...]
    parent: str = ""
    earlier_call: SaveCall | None = None
    done: int = 0
    dealt: dict[str, dict[str, int]] = {}
    moment_damage: dict[str, int] = {}
    repeats: SaveEnds | None = None
    bearer: str = ""
    effect: str = ""
    regardless: bool = False
    between_fights: bool = False
    casting: str = ""
    failed_by: int | None = None


class Cue(Data, frozen=True):
    """A `moment` of `who`'s at which entries can be chosen, with the `other` party and the `entry` in use.

    `subject` is the attack, the call or the casting. `damage` is on its way, or was just taken; `lent` are
    the effects that hold for it alone.
    """

    moment: str
    who: str
    other: str = ""
    subject: str = ""
    entry: Weapon | None = None
    damage: dict[str, int] = {}
    qualities: tuple[str, ...] = ()
    halved: bool = False
    lent: tuple[Laid, ...] = ()


class CueJob(Job, frozen=True, kw_only=True, tag="cue"):
    cue: Cue


class ReactionJob(NodesJob, frozen=True, kw_only=True, tag="reaction"):
    """An entry that was chosen at a `cue`, whose roll was planned as `before`. An effect may grant it."""

    cue: Cue
    granted_by: str = ""
    before: Plan = Plan(())


class Reply(Data, frozen=True):
    """What a creature answered to the question with this `title`."""

    who: str
    title: str
    choice: str
    typed: RollInput = RollInput()
    words: str = ""


class HeldJob(Job, frozen=True, kw_only=True, tag="held"):
    """A `command` that waits whole for the DM's answer, with who sent it, and when.

    `faces` has the sides and the face of each die that the server rolled for it.
    """

    command: Document
    seat: str
    by: str
    characters: tuple[str, ...] = ()
    round: int = 0
    acting: tuple[str, ...] = ()
    faces: tuple[tuple[int, int], ...] = ()
    replies: tuple[Reply, ...] = ()


class PartyJob(Job, frozen=True, kw_only=True, tag="party"):
    """Release 0.1's question whether characters take the numbers that they `carried` from a paused fight."""

    carried: tuple[Carried, ...]


class GiveBackJob(Job, frozen=True, kw_only=True, tag="give-back"):
    """What a correction returns to one `combatant`.

    The effects that the action `laid` end, those that it `ended` come back, and its open `calls` for saves
    are withdrawn. It gets back what it `spent` of its turn.
    """

    combatant: str
    changes: tuple[Change, ...] = ()
    laid: tuple[Laid, ...] = ()
    ended: tuple[Laid, ...] = ()
    recount: Recount | None = None
    calls: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()


class KeptDamageJob(PlannedJob, frozen=True, kw_only=True, tag="kept-damage"):
    """Damage that was added to a corrected hit, as it was `rolled`. Without that, `plan` is its known sum."""

    rolled: Roll | None = None


class Correction(Data, frozen=True, tag_field="kind"):
    """What a corrected action now does to one combatant."""

    who: str


class SaveCorrection(Correction, frozen=True, tag="save"):
    """A save with a new `roll` or, without one, asked of a new target. `typed` is for the call's damage."""

    call: SaveCall
    roll: Roll | None = None
    typed: RollInput = RollInput()


class AttackCorrection(Correction, frozen=True, tag="attack"):
    """An `attack` as it went in `round`, when the attacker had the effects `borne`.

    `roll` is its new roll, if that changes, and `reaction` the target's defence, if that stands. Its damage
    is as `rolled`, unless other damage is `typed`. `call` is the save that rode on it. `on_hit` adds damage
    again; `on_miss` takes back what the hit did. A hit that `felled` its target laid nothing on it.
    `saves` are those that the hit made its target roll.
    """

    attack: Attack
    round: int = 0
    borne: tuple[Effect, ...] = ()
    roll: Roll | None = None
    reaction: tuple[Defense, ...] | None = None
    rolled: Roll | None = None
    typed: RollInput = RollInput()
    call: SaveCall | None = None
    on_hit: tuple[KeptDamageJob, ...] = ()
    on_miss: tuple[GiveBackJob, ...] = ()
    felled: bool = False
    saves: tuple[SaveCorrection, ...] = ()


class AmountCorrection(Correction, frozen=True, tag="amount"):
    """The damage was `more` than was entered."""

    more: int
    recount: Recount


class HarmCorrection(Correction, frozen=True, tag="harm"):
    """Plain damage or conditions, for a new target. Damage that is `as_taken` meets no resistance."""

    damage: dict[str, int] = {}
    qualities: tuple[str, ...] = ()
    as_taken: bool = False
    laid: tuple[Laid, ...] = ()
    source: str = ""
    entry: Weapon | None = None


class HealingCorrection(Correction, frozen=True, tag="healing"):
    healing: int


class NodesCorrection(Correction, frozen=True, tag="nodes"):
    """A spell or a feature is performed on a new target."""

    job: NodesJob


AnyCorrection = (
    AttackCorrection
    | SaveCorrection
    | AmountCorrection
    | HarmCorrection
    | HealingCorrection
    | NodesCorrection
)


class CorrectionJob(Job, frozen=True, kw_only=True, tag="correction"):
    """A correction that the DM may have to agree to. `faces` are the server's dice behind the question."""

    correction: AnyCorrection
    faces: tuple[int, ...] = ()


class CorrectedAttackJob(AttackJob, frozen=True, kw_only=True, tag="corrected-attack"):
    correction: AttackCorrection


AnyJob = (
    Job
    | RollJob
    | PlannedJob
    | AttackJob
    | NodesJob
    | CueJob
    | ReactionJob
    | HeldJob
    | PartyJob
    | GiveBackJob
    | KeptDamageJob
    | CorrectionJob
    | CorrectedAttackJob
)


class Option(Data, frozen=True):
    """An option that `asks` takes words after its value. If it has no value, any words choose it."""

    value: str
    label: str
    asks: str = ""
    suggestions: tuple[str, ...] = ()


class Prompt(Data, frozen=True):
    """A question that play waits on: for `dice`, for one of the `options`, or for an amount."""

    id: str
    who: str
    kind: str
    title: str
    job: AnyJob
    plan: Plan | None = None
    dice: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    options: tuple[Option, ...] = ()
    several: bool = False
    about: str = ""
    depth: int = 0


class Wait(Data, frozen=True):
    """A job that is held back until a `prompt` closes, because the answer can change its outcome.

    `doing` names the held step for the screens, such as "attack".
    """

    id: str
    prompt: str
    doing: str
    job: AnyJob
    depth: int = 0


class Fight(Data, frozen=True):
    """`order` keeps the places of those who left, so that durations tied to them still end.

    `acted` holds everyone whose turn of this round has begun or was passed over. `scene` holds the
    effects that lie on the whole fight, such as a fog. `spent_this_turn` pairs combatants with what they
    may do once on any turn, and have done on this one. `turns` counts those that have begun.
    `choosers` have had an entry that is chosen at a moment, so that nobody else need be looked at.
    Likewise, `summoned` lists those that are `run_by` a player.
    `lately` has what those with spells or features have done or suffered since their last turn ended.
    `countered` says, of each casting that was, whether its slot comes back.
    """

    name: str = ""
    ruleset: str = ""
    settings: Document = {}
    phase: Phase = "preparing"
    round: int = 0
    combatants: dict[str, Combatant] = {}
    order: tuple[str, ...] = ()
    acting: tuple[str, ...] = ()
    acted: frozenset[str] = frozenset()
    delaying: tuple[str, ...] = ()
    returning: tuple[str, ...] = ()
    paused: bool = False
    party_carried_in: bool = False
    scene: tuple[Effect, ...] = ()
    spent_this_turn: tuple[tuple[str, str], ...] = ()
    attacks: dict[str, Attack] = {}
    saves: dict[str, Saves] = {}
    prompts: dict[str, Prompt] = {}
    waits: dict[str, Wait] = {}
    turns: int = 0
    choosers: tuple[str, ...] = ()
    summoned: tuple[str, ...] = ()
    countered: dict[str, bool] = {}
    lately: dict[str, frozenset[str]] = {}

    @property
    def edition(self) -> str:
        """Empty in a rule system with no editions, and in a fight from release 0.1."""
        return str(self.settings.get(EDITION, ""))

    def stopped_jobs(self) -> Iterator[Job]:
        """Those that wait for an answer: to their own prompt, or to another job's."""
        return (stop.job for stops in (self.prompts, self.waits) for stop in stops.values())

    def present(self) -> Iterator[Combatant]:
        return (c for c in self.combatants.values() if c.place == "present")

    def staying(self) -> Iterator[Combatant]:
        """Those who are present, and the reinforcements."""
        return (c for c in self.combatants.values() if c.place != "gone")

    def last_hit(self, attacker: str) -> Attack | None:
        for attack in reversed(self.attacks.values()):
            if attack.attacker == attacker and attack.outcome in HITS:
                return attack
        return None
