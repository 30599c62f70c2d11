"""Numbers, rolls and durations in words. Every total shows its parts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import dropwhile

from msgspec.structs import replace

from domain.base import memoized
from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, Term
from domain.dice.rolls import Die, Part, Roll
from domain.dice.words import in_text, manner, rolled, worded
from domain.engine.decision import UNSEEN
from domain.engine.ruleset import Ruleset
from domain.model.creatures import Bonus, Creature, Weapon
from domain.model.state import ROUNDS_IN, Armor, Effect, SaveCall
from domain.names import listed
from projections.secrecy import Sight
from projections.shapes import Detail, Figure

_WAYS = {"auto": "server's dice", "faces": "real dice", "total": "total given"}


def plural(count: int, word: str) -> str:
    return f"{count} {word}{'' if count == 1 else 's'}"


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def sentence(text: str) -> str:
    """Capitalise an opening "someone unseen". A real name stays as it was written."""
    return capital(text) if text.startswith(UNSEEN) else text


def begun_by(name: str, text: str) -> str:
    """A sentence that begins with a name."""
    return sentence(name + text if text[0] in ":'" else f"{name} {text}")


def _signed(term: Term) -> str:
    return signed(worded([replace(term, type="")]))


def signed(amount: str) -> str:
    return amount if amount.startswith(("+", "-")) else f"+{amount}"


def _die(die: Die) -> str:
    fate = "cancelled" if die.cancelled else "dropped" if die.dropped else ""
    return f"{die.role} {die.face} {fate}".strip()


def _is_unchanged_d20(part: Part) -> bool:
    """A rule that would have rolled it again is worth no mention if it did not."""
    return part.term.sides == 20 and [die.face for die in part.dice] == [abs(part.value)]


def _dice_part(part: Part, *, typed: bool) -> str:
    term = part.term
    if not term.label and (term.notation() == "1d20" or _is_unchanged_d20(part)):
        return str(abs(part.value))
    faces = ", ".join(map(_die, part.dice))
    dice, comma, way = rolled(term).partition(",")
    about = " ".join(filter(None, (term.label, dice, term.type if typed else ""))) + comma + way
    plain = len(part.dice) == 1 and part.dice[0].face == abs(part.value)
    return f"{abs(part.value)} ({about})" if plain else f"{abs(part.value)} ({about}: {faces})"


@memoized
def sum_of(roll: Roll) -> str:
    """`14 + 5 (STR +3, Prof +2) = 19`."""
    typed = len({part.term.type for part in roll.parts}) > 1
    pieces = [(part.value, _dice_part(part, typed=typed)) for part in roll.parts if part.dice]
    flat = [part.term for part in roll.parts if not part.dice]
    bonus = sum(term.number for term in flat)
    if any(term.label for term in flat):
        pieces.append((bonus, f"{abs(bonus)} ({', '.join(f'{t.label} {t.number:+}'.strip() for t in flat)})"))
    elif bonus or not pieces:
        pieces.append((bonus, str(abs(bonus))))
    text = " ".join(f"{'-' if value < 0 else '+'} {words}" for value, words in pieces).removeprefix("+ ")
    return text if len(pieces) == 1 and roll.total >= 0 else f"{text} = {roll.total}"


def reasons_of(reasons: Iterable[Reason]) -> list[str]:
    labels: dict[str, list[str]] = {}
    for (gives, label), count in Counter((reason.gives, reason.label) for reason in reasons).items():
        labels.setdefault(gives, []).append(_times(label, count))
    return [
        ", ".join(words) if gives == "note" else f"{gives}: {', '.join(words)}"
        for gives, words in labels.items()
    ]


@memoized
def how(roll: Roll, *more: str, d20: bool = False) -> str:
    """The end of a line about a roll: what affected it, and how the dice were rolled."""
    natural = [f"natural {roll.natural}"] if d20 and roll.natural in (1, 20) else []
    has_dice = roll.way != "auto" or any(part.dice for part in roll.parts)
    rerolled = any(len(part.dice) > part.term.count for part in roll.parts)
    reasons = reasons_of(reason for reason in roll.reasons if rerolled or not reason.rerolls)
    notes = [*natural, *filter(None, more), *reasons, *([_WAYS[roll.way]] if has_dice else [])]
    return f" [{'; '.join(notes)}]" if notes else ""


def listed_damage(damage: str, damage_type: str) -> str:
    """A weapon's damage as it is written, unless its terms name types or ways to roll."""
    terms = expressions.parse(damage) if damage else ()
    if any(term.type or manner(term) for term in terms):
        return worded(expressions.with_type(terms, damage_type))
    return f"{damage} {damage_type}".strip()


def multiattack(creature: Creature) -> str:
    written = (text.text for text in creature.texts if text.name.lower().startswith("multiattack"))
    count = creature.attacks_per_action
    return next(written, f"It makes {count} attacks." if count > 1 else "")


@memoized
def plan_figure(label: str, plan: Plan, *, bonus_only: bool = False) -> Figure:
    """A roll to come. For a d20, `bonus_only` gives `+5` in place of `1d20+5`."""
    terms = list(dropwhile(lambda term: bonus_only and term.sides == 20, plan.terms))
    value = signed(worded(replace(term, type="") for term in terms)) if bonus_only else worded(terms)
    is_mixed = len({term.type for term in terms if term.type}) > 1
    parts = (
        Detail(term.label or (is_mixed and term.type) or ("Dice" if term.sides else "Bonus"), _signed(term))
        for term in terms
    )
    return Figure(label, value, tuple(parts))


def figure_text(figure: Figure) -> str:
    parts = ", ".join(f"{part.label} {part.amount}" for part in figure.parts)
    return f"{figure.label} {figure.value}" + (f" ({parts})" if len(figure.parts) > 1 else "")


@memoized
def armor_figure(armor: Armor) -> Figure:
    parts = (
        Detail(part.label, f"{part.value:+}" if n else str(part.value)) for n, part in enumerate(armor.parts)
    )
    return Figure(armor.label, str(armor.value), tuple(parts))


def reach_of(rules: Ruleset, weapon: Weapon) -> str:
    near = "" if weapon.reach is None else f"reach {weapon.reach}{rules.reach_unit}"
    far = f"range {'/'.join(map(str, weapon.range))} ft" if weapon.range else ""
    return ", ".join(filter(None, (near, far, weapon.area)))


def cost_words(cost: Mapping[str, int]) -> str:
    words = ((amount, pool.replace("_", " ")) for pool, amount in cost.items())
    return ", ".join(f"{n} {name.replace('points', 'point') if n == 1 else name}" for n, name in words)


def about_weapon(rules: Ruleset, weapon: Weapon) -> str:
    shots = plural(weapon.capacity, "shot") if weapon.capacity else ""
    damage = listed_damage(weapon.damage, weapon.damage_type)
    return ", ".join(filter(None, (damage, reach_of(rules, weapon), shots, *rules.weapon_tags(weapon))))


def _bonus(bonus: Bonus) -> str:
    amount = [in_text(signed(bonus.amount))] if bonus.amount else []
    gives = listed((*amount, *edges(bonus.advantage, bonus.disadvantage)))
    rolls = (to.replace("-against", "s against it").replace("damages", "damage") for to in bonus.to)
    return f"{gives} to {listed(rolls).replace('-', ' ')}"


def edges(advantage: int, disadvantage: int) -> list[str]:
    counts = (("advantage", advantage), ("disadvantage", disadvantage))
    return [_times(word, count) for word, count in counts if count]


def _times(word: str, count: int) -> str:
    return word if count == 1 else f"{word} ×{count}"


def effect_note(effect: Effect) -> str:
    """A bonus that has tests, or does more than add, would mislead in so few words."""
    plain = (_bonus(bonus) for bonus in effect.bonuses if not (bonus.does or bonus.when))
    return "; ".join(filter(None, (effect.note, *plain, "once" * effect.once)))


def about_call(call: SaveCall) -> str:
    return ", ".join(filter(None, (call.name, f"DC {call.dc}" if call.dc else "")))


def effect_name(effect: Effect) -> str:
    return effect.name if effect.level is None else f"{effect.name} {effect.level}"


def length_of(rounds: int) -> str:
    """Up to two minutes are counted in rounds. A longer time is given in its two largest units."""
    if rounds <= 2 * ROUNDS_IN["minutes"]:
        return plural(rounds, "round")
    parts = []
    for unit, length in reversed(ROUNDS_IN.items()):
        count, rounds = divmod(rounds, length)
        parts += [plural(count, unit.removesuffix("s"))] if count else []
    return " ".join(parts[:2])


def time_left(effect: Effect, sight: Sight, now: int) -> str:
    ends = []
    if time := effect.duration:
        if time.counted:
            ends.append(length_of(max(1, time.round - max(1, now))))
        else:
            later = f", in round {time.round}" if time.round > now + 1 else ""
            ends.append(f"until the {time.edge} of {sight.name(time.anchor)}'s turn{later}")
    if save := effect.save:
        ends.append(f"{save.ability[:3].upper()} {f'{save.dc} ' if save.dc else ''}save ends")
    return "; ".join(ends)
