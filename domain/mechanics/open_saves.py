"""A step waits for an open save whose result can change it. The real rules say whether it can.

The rest of the job is simulated as things stand, and again with the save's effect laid or ended. If the two
differ, the job waits. So no condition has to be listed here, in any rule system.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from domain.engine.procedures import Task, run
from domain.forecast import simulation
from domain.mechanics import effects, falls
from domain.model.creatures import Node
from domain.model.events import Event
from domain.model.state import (
    AttackJob,
    Effect,
    Fight,
    Job,
    NodesJob,
    Prompt,
    RollInput,
    RollJob,
    SaveCall,
)


class _Stake(NamedTuple):
    """What a save can do to whoever makes it: the effect that it `ends`, by id, the one it `lays`, or
    the nodes that `follow` one of its results.
    """

    who: str
    call: SaveCall
    ends: str = ""
    lays: Effect | None = None
    follow: NodesJob | None = None


def hold_back(task: Task, doing: str, *parties: str) -> None:
    """A procedure's first step: wait for any open save that can change the rest through its `parties`.

    A backdated job never waits: it goes by the fight as it was.
    """
    fight = task.decision.fight
    if task.decision.backdating:
        return
    if task.job.subject not in fight.saves:
        falls.hold_back(task, doing, *parties)
    if not fight.saves or not (stakes := list(_stakes(fight, task.job, parties))):
        return
    for stake in _deciding(task, stakes):
        if prompt := _prompt_of(fight, stake.call, stake.who):
            task.wait_for(prompt, doing)


def _stakes(fight: Fight, job: Job, parties: Sequence[str]) -> Iterator[_Stake]:
    """The open saves of the parties, and of those who keep up an effect on them."""
    borne = [*fight.scene, *(effect for who in parties for effect in fight.combatants[who].effects)]
    related = {*parties, *(effect.source for effect in borne)}
    parents = {effect.parent for effect in borne if effect.parent}
    for saves in fight.saves.values():
        call = saves.call
        if call.id == job.subject:
            # Saves are made in the order in which they were called.
            return
        for who in call.targets if call.ends or call.on_fail else ():
            is_open = who not in saves.settled and not (saves.passed.get(who) and call.on_fail)
            if is_open and (who in related or call.ends in parents):
                yield _Stake(who, call, call.ends, call.on_fail)
        for passed, following in ((False, call.on_failure), (True, call.on_success)):
            if following is None or not (nodes := _lasting(following.nodes)):
                continue
            for who in call.targets:
                is_open = who not in saves.settled and saves.passed.get(who, passed) == passed
                targets = following.targets or (who,)
                if is_open and not related.isdisjoint((following.who, *targets)):
                    yield _Stake(who, call, follow=replace(following, nodes=nodes, targets=targets))
        rest = call.afterwards
        if rest and (nodes := _lasting(rest.nodes)) and not related.isdisjoint((rest.who, *rest.targets)):
            last = [who for who in call.targets if who not in saves.settled][-1]
            yield _Stake(last, call, follow=replace(rest, nodes=nodes))


def _lasting(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
    """The nodes that lay or end an effect, as if every further save failed and every attack hit."""
    own = ((node,) if node.kind in ("effect", "end") else _lasting(node.then) for node in nodes)
    return tuple(node for some in own for node in some)


def _deciding(task: Task, stakes: list[_Stake]) -> Iterator[_Stake]:
    """The stakes that change the job: alone, or only together, as two effects of one condition do."""
    now = _simulated(task, ())
    yield from (stake for stake in stakes if _simulated(task, [stake]) not in (now, None))
    if len(stakes) > 1 and (together := _simulated(task, stakes)) not in (now, None):
        yield from (one for one in stakes if _simulated(task, [x for x in stakes if x != one]) != together)


def _simulated(task: Task, stakes: Sequence[_Stake]) -> list[Event] | None:
    """The job's own events once these stakes are applied. None if the job would then be dropped."""
    simulated, ids = simulation.fork(task.decision, _high_face), count()
    simulated.fight = replace(simulated.fight, prompts={}, waits={})
    # An immunity is overruled, or the lack of a wait would show it to the players.
    simulated.forced = True
    simulated.context = replace(simulated.context, new_id=lambda kind: f"{kind}-{next(ids)}")
    for who, _, ends, lays, follow in stakes:
        for effect in simulated[who].effects:
            if effect.id == ends:
                effects.end(simulated, who, effect, "")
        if lays is not None:
            effects.lay(simulated, who, lays)
        if follow is not None:
            run(simulated, follow)
    procedure = simulated.procedures[task.job.procedure]
    if procedure.moot(simulated.fight, task.job):
        return None
    simulated.forced, simulated.events, ids = False, [], count(-1, -1)
    if task.job.subject:
        # What an attack or a save sets off is not compared, and could go on to simulations of its own.
        simulated.triggers_left = 0
    run(simulated, _untyped(replace(task.job, step=procedure.after(task.step), then=None)))
    events = next(simulation.worst_endings(simulated, (), _high_face)).events
    return [event for event in events if _is_about(event, task.job.subject)]


def _high_face(sides: int) -> int:
    """High enough for an attack to hit, and too low to be a critical or to explode."""
    return max(1, sides - 1)


def _untyped(job: Job) -> Job:
    """Typed faces may not fit the dice of a simulation, and are the real roll's anyway."""
    job = replace(job, damage=RollInput()) if isinstance(job, AttackJob) else job
    return replace(job, roll=RollInput(), queue=()) if isinstance(job, RollJob) else job


def _is_about(event: Event, subject: str) -> bool:
    """What an attack or a save sets off, such as a further save, waits by itself if it has to."""
    return not subject or subject in (getattr(event, field, "") for field in ("attack", "call", "subject"))


def _prompt_of(fight: Fight, call: SaveCall, who: str) -> Prompt | None:
    """The prompt that keeps a save open: its own, the one that it waits for, or the roll of its damage."""
    asked = [prompt for prompt in fight.prompts.values() if prompt.job.subject == call.id]
    awaited = (w.prompt for w in fight.waits.values() if (w.job.subject, w.job.who) == (call.id, who))
    prompts = (
        *(prompt for prompt in asked if prompt.job.who == who and prompt.kind != "damage"),
        *filter(None, map(fight.prompts.get, awaited)),
        *(prompt for prompt in asked if prompt.kind == "damage"),
    )
    return next(iter(prompts), None)
