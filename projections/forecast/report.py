"""From a tally to the forecast that the DM reads."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from domain.engine.ruleset import Ruleset
from domain.model.state import Combatant, Fight
from domain.playouts.results import own_health
from domain.slicing import yielding
from projections.forecast.assumption_texts import assumption_texts
from projections.forecast.estimates import Estimate, chance, mean, per_fight, percentile
from projections.forecast.plan import Plan
from projections.forecast.shapes import (
    CharacterForecast,
    DamageDealt,
    Forecast,
    Margins,
    RoundsChance,
    SampleFight,
    Spending,
    Unused,
)
from projections.forecast.tally import FightEnd, Tally

_CHANCES: dict[str, Callable[[FightEnd], bool]] = {
    "party_wins": lambda end: end.ending == "won",
    "party_loses": lambda end: end.ending == "lost",
    "cut_off": lambda end: end.ending == "cut-off",
    "someone_falls": lambda end: end.fell > 0,
    "someone_dies": lambda end: end.died > 0,
}
_FROM_BEST = ("won", "cut-off", "lost")


def report(plan: Plan, rules: Ruleset, tally: Tally, planned: int) -> Forecast:
    """The tally must hold at least one fight."""
    fight, fights, rounds = plan.fight, tally.fights, _counts(tally.ends, "rounds")
    figures: dict[str, Estimate] = {
        name: chance(sum(count for end, count in tally.ends.items() if holds(end)), fights)
        for name, holds in yielding(_CHANCES.items())
    } | {"mean_rounds": mean(rounds)}
    party = [who for who in fight.present() if who.id in tally.hit_points and not who.defeated]
    return Forecast(
        fights=fights,
        planned=planned,
        seed=plan.seed,
        at=plan.at,
        **{name: figure.value for name, figure in figures.items()},
        margins=Margins(**{name: figure.margin for name, figure in figures.items()}),
        rounds=tuple(RoundsChance(n, per_fight(rounds[n], fights)) for n in sorted(rounds)),
        characters=tuple(_character(who, tally) for who in yielding(party)),
        damage=tuple(sorted(_damage(fight, tally), key=lambda dealt: -dealt.mean)),
        unused=tuple(_unused(fight, tally)),
        assumptions=tuple(assumption_texts(plan, rules)),
        typical=_sample(_typical(tally), tally),
        worst=_sample(max(tally.ends, key=_severity), tally),
        refused=tally.refused,
    )


def _counts(ends: Counter[FightEnd], name: str) -> Counter[int]:
    counts: Counter[int] = Counter()
    for end, count in yielding(ends.items()):
        counts[getattr(end, name)] += count
    return counts


def _character(who: Combatant, tally: Tally) -> CharacterForecast:
    left, fights = tally.hit_points[who.id], tally.fights
    now, most = own_health(who)
    spent = sorted((what, total) for (spender, what), total in tally.spent.items() if spender == who.id)
    return CharacterForecast(
        id=who.id,
        name=who.name,
        hit_points=now,
        max_hit_points=most,
        mean_hit_points=mean(left).value,
        low=percentile(left, 10),
        high=percentile(left, 90),
        falls=per_fight(tally.fell[who.id] if who.is_character else left[0], fights),
        dies=per_fight(tally.died[who.id], fights),
        spent=tuple(Spending(_label(what), per_fight(total, fights)) for what, total in spent if total > 0),
    )


def _label(name: str) -> str:
    """A supply goes by its folded name, such as `potion_of_healing`."""
    return name[:1].upper() + name[1:].replace("_", " ")


def _damage(fight: Fight, tally: Tally) -> Iterator[DamageDealt]:
    for who in fight.present():
        if tally.damage[who.id] or not who.defeated:
            dealt = per_fight(tally.damage[who.id], tally.fights)
            yield DamageDealt(who.id, who.name, who.creature.side, dealt)


def _unused(fight: Fight, tally: Tally) -> Iterator[Unused]:
    """Copies of a creature are one entry, so that twelve goblins are not twelve lines."""
    copies: defaultdict[tuple[str, str, tuple[str, ...]], list[Combatant]] = defaultdict(list)
    for who in fight.present():
        if not who.defeated:
            copies[who.creature.name, who.creature.side, tally.abilities.get(who.id, ())].append(who)
    for (name, _, abilities), alike in yielding(copies.items()):
        never = tuple(one for one in abilities if all((who.id, one) not in tally.used for who in alike))
        if never:
            yield Unused(name if len(alike) > 1 else alike[0].name, never)


def _severity(end: FightEnd) -> tuple[int, ...]:
    return _FROM_BEST.index(end.ending), end.died, end.fell, -end.hit_points, -end.rounds


def _typical(tally: Tally) -> FightEnd:
    """Of the fights with the likeliest ending, the one that is nearest to their medians."""
    ending = max(_FROM_BEST, key=lambda one: sum(n for end, n in tally.ends.items() if end.ending == one))
    ends = Counter({end: count for end, count in tally.ends.items() if end.ending == ending})
    measures = ("died", "fell", "rounds", "hit_points")
    medians = {name: percentile(_counts(ends, name), 50) for name in measures}

    def distance(end: FightEnd) -> tuple[int, ...]:
        return *(abs(getattr(end, name) - median) for name, median in medians.items()), tally.first[end]

    return min(yielding(ends), key=distance)


def _sample(end: FightEnd, tally: Tally) -> SampleFight:
    return SampleFight(tally.first[end], end.ending, end.rounds, end.fell, end.died)
