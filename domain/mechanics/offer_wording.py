"""The words of an offer. Those that players read name nobody."""

from domain import names
from domain.engine.decision import Decision
from domain.mechanics import cues
from domain.model.creatures import Weapon
from domain.model.state import Cue

TITLES = {
    "attacked": "Defend against the attack?",
    "is-hit": "The attack would hit. Defend?",
    "other-attacks": "A friend is attacked. React?",
    "other-hits": "The attack would hit a friend. React?",
    "misses": "The attack would miss. Change the roll?",
    "would-be-damaged": "Damage is on its way. Lessen it?",
    "other-damages": "Damage is on its way to a friend. Lessen it?",
    "damaged": "Answer the damage?",
    "was-attacked": "Answer the attack?",
    "falling": "Down to 0 hit points. Stay up?",
    "fails-save": "The save would fail. Change the roll?",
    "fails-check": "The check would fail. Change the roll?",
    "other-fails-save": "A friend's save would fail. Change the roll?",
}


def title(cue: Cue, moment: str) -> str:
    return TITLES.get(moment) or f"{cue.entry and cue.entry.name} is being cast. React?"


def label(entry: Weapon) -> str:
    costs = (
        f"level {entry.slot} slot" if cues.is_slot(pool) else f"{amount} {pool.replace('_', ' ')}"
        for pool, amount in entry.cost.items()
    )
    facts = ", ".join(filter(None, (entry.option, *costs)))
    return f"{entry.name} ({facts})" if facts else entry.name


def account(decision: Decision, cue: Cue) -> str:
    """What is happening, for the DM alone: the log has none of a held command yet."""
    fight = decision.fight
    one, other = (c.name if (c := fight.combatants.get(who)) else "" for who in (cue.who, cue.other))
    attack, asked = fight.attacks.get(cue.subject), fight.saves.get(cue.subject)
    if cue.damage:
        amounts = names.listed(f"{amount} {kind}".strip() for kind, amount in cue.damage.items())
        return f"{amounts} damage to {one}{other and f' from {other}'}."
    if attack is not None:
        attacker, target = decision[attack.attacker].name, decision[attack.target].name
        total = f": {attack.roll.total} to hit" if attack.roll else ""
        return f"{attacker} attacks {target} with {attack.weapon.name}{total}."
    if asked is not None:
        cause, roll = asked.call.name and f" ({asked.call.name})", asked.rolls.get(cue.who)
        result = f"{roll.total} against DC {asked.call.dc}" if roll else "it fails with no roll"
        return f"{one}'s {asked.call.title}{cause}: {result}."
    spell = cue.entry
    return f"{one} casts {spell.name}{f' at level {spell.slot}' if spell.slot else ''}." if spell else ""
