"""The roll: one prime d20, with every die of advantage and of disadvantage beside it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb

from msgspec.structs import replace

from domain.dice import chances
from domain.dice.expressions import Plan, Reason, Term
from domain.dice.rolls import Die, Part, Roll
from domain.engine.collector import Source
from domain.engine.modifiers import Verdict
from domain.engine.situation import Situation
from domain.rulesets.openhero import defenses

PRIME, ADVANTAGE, DISADVANTAGE = ROLES = ("prime", "advantage", "disadvantage")

# A roll is read, and its odds are counted, from its plan alone, so these two flags are stored as reasons.
_WEAKEST_FIRST = Reason("the weakest dice cancel first")
_DRAMATIC = Reason("as many critical hits as fails")


def with_dice(_: Source, plan: Plan, situation: Situation) -> Plan:
    reasons = plan.reasons
    counts: Counter[str] = Counter(reason.gives for reason in reasons)
    sizes = {PRIME: 1, ADVANTAGE: counts[ADVANTAGE], DISADVANTAGE: counts[DISADVANTAGE]}
    pool = (Term(count, 20, label=role) for role, count in sizes.items() if count)
    order = [Reason("the prime die first, then advantage, then disadvantage")] * bool(reasons)
    if counts[ADVANTAGE] and counts[DISADVANTAGE] and situation.fight.settings["cancel_order"] == "weakest":
        order.append(_WEAKEST_FIRST)
    return Plan((*pool, *plan.terms), (*reasons, *order))


def _in_pool(term: Term) -> bool:
    return term.sides == 20 and term.label in ROLES


def _swing(role: str, face: int) -> int:
    """+1 for a critical hit, -1 for a critical fail."""
    return (face == 20 and role != DISADVANTAGE) - (face == 1 and role != ADVANTAGE)


def is_dramatic(roll: Roll) -> bool:
    return _DRAMATIC in roll.reasons


def read_roll(roll: Roll) -> Roll:
    """Count the criticals; failing that, cancel the dice in pairs and keep the best or the worst."""
    pooled = (part for part in roll.parts if _in_pool(part.term))
    pool = [replace(die, role=part.term.label) for part in pooled for die in part.dice if not die.dropped]
    if not pool:
        return roll
    swings = [_swing(die.role, die.face) for die in pool]
    swing = sum(swings)
    if swing:
        kept = next(at for at, die in enumerate(pool) if _swing(die.role, die.face) * swing > 0)
    else:
        pool = _cancelled(pool, weakest_first=_WEAKEST_FIRST in roll.reasons)
        left = [at for at, die in enumerate(pool) if not die.cancelled]
        kept = (min if pool[left[-1]].role == DISADVANTAGE else max)(left, key=lambda at: pool[at].face)
    face, least = pool[kept].face, roll.parts[0].term.minimum
    dice = tuple(replace(die, dropped=at != kept) for at, die in enumerate(pool))
    parts = (
        Part(Term(len(dice), 20, minimum=least), max(face, least), dice),
        *(part for part in roll.parts if not _in_pool(part.term)),
    )
    natural = face if swing or face not in (1, 20) else None
    reasons = tuple(reason for reason in roll.reasons if reason.gives != "note" or reason == _WEAKEST_FIRST)
    reasons += (_DRAMATIC,) * (any(swings) and not swing)
    return Roll(sum(part.value for part in parts), roll.way, parts, natural, reasons, roll.by)


def _cancelled(pool: Sequence[Die], *, weakest_first: bool) -> list[Die]:
    places = [[at for at, die in enumerate(pool) if die.role == role] for role in (ADVANTAGE, DISADVANTAGE)]
    if weakest_first:
        places[0].sort(key=lambda at: pool[at].face)
        places[1].sort(key=lambda at: -pool[at].face)
    paired = {at for pair in zip(*places, strict=False) for at in pair}
    return [replace(die, cancelled=at in paired) for at, die in enumerate(pool)]


def judge(source: Source, verdict: Verdict, situation: Situation, roll: Roll, reaches: bool) -> Verdict:
    if is_dramatic(roll) and situation.fight.settings["after_drama"] == "miss":
        return Verdict("miss", "lost in the Dramatic Event")
    if reaches and defenses.is_immune(source.rules, situation):
        return Verdict("miss", "immune: only a critical hits")
    return verdict


def roll_chances(plan: Plan) -> Iterator[tuple[Roll, Fraction]]:
    """Only the sum of the swings and the kept face matter, so the pool is counted, not listed."""
    if plan.terms[0].reroll or plan.terms[0].minimum:
        raise chances.TooManyDiceError
    counts = Counter({term.label: term.count for term in plan.terms if _in_pool(term)})
    bonuses = [term for term in plan.terms if not _in_pool(term)]
    role, other = sorted((ADVANTAGE, DISADVANTAGE), key=lambda side: -counts[side])
    left = counts[role] - counts[other]
    # Where the weakest cancel first, the strongest of a side always stays, so all of its dice count.
    counting = counts[role] if left and _WEAKEST_FIRST in plan.reasons else left
    faces = list(range(20, 0, -1) if role == DISADVANTAGE else range(1, 21))
    cancelled = _times(_swings(role, faces, counts[role] - counting), _swings(other, faces, counts[other]))
    every, level_before, calm_before = 20 ** counts.total(), 0, 0
    for reach, face in enumerate(faces, 1):
        # The kept face is among `faces[:reach]` exactly when every counting die is.
        prime, rest = _swings(PRIME, faces[:reach], 1), _swings(role, faces[:reach], counting)
        deciding = _times(prime, rest)
        level = sum(ways * cancelled[-swing] for swing, ways in deciding.items())
        calm = prime[0] * rest[0] * 19 ** (counts.total() - 1 - counting)
        newly_calm = calm - calm_before
        yield from chances.with_bonus(None, face, Fraction(newly_calm, every), bonuses)
        dramatic = Fraction(level - level_before - newly_calm, every)
        for roll, chance in chances.with_bonus(None, face, dramatic, bonuses):
            yield replace(roll, reasons=(_DRAMATIC,)), chance
        level_before, calm_before = level, calm
    total = _times(deciding, cancelled)
    for face, sign in ((20, 1), (1, -1)):
        critical = sum(ways for swing, ways in total.items() if swing * sign > 0)
        yield from chances.with_bonus(face, face, Fraction(critical, every), bonuses)


def _swings(role: str, faces: Sequence[int], count: int) -> Counter[int]:
    """How many rolls give each sum of swings, for dice that show only these faces."""
    one = Counter(_swing(role, face) for face in faces)
    if role == PRIME:
        return one
    sign = 1 if role == ADVANTAGE else -1
    ways = {sign * n: comb(count, n) * one[sign] ** n * one[0] ** (count - n) for n in range(count + 1)}
    return Counter(ways)


def _times(one: Counter[int], other: Counter[int]) -> Counter[int]:
    product: Counter[int] = Counter()
    for swing, ways in one.items():
        for more, other_ways in other.items():
            product[swing + more] += ways * other_ways
    return product
