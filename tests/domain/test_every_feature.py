"""Every feature of a class, a species or a feat is used in each way, or shown to change a fight by itself."""

from contextlib import suppress

import pytest
import yaml

from domain.mechanics import aiming, cues, repertoire
from domain.model import events as e
from domain.model.formulas import as_used
from domain.names import typeable
from domain.refusal import Refusal
from tests.properties.test_replay import rebuilt_from_bytes
from tests.support.characters import BRUTE, EDITIONS, FIFTH, SWORD, entry, hero
from tests.support.fights import Bout, Loaded

FILES = [
    file for file in (FIFTH.catalog.folder / "features").iterdir() if not file.name.startswith("monster")
]
each_file = pytest.mark.parametrize("file", sorted(FILES, key=str), ids=lambda file: file.name)
each_edition = pytest.mark.parametrize("edition", EDITIONS)

SPELLS = [
    "Eldritch Blast",
    "Sacred Flame",
    "Cure Wounds",
    "Fireball",
    "Hold Person",
    "Hunter's Mark",
    "Fire Bolt",
]
ASH = {
    "attacks": ["Rapier", SWORD, "Greatsword", "Longbow", "Dagger"],
    "hit_points": 200,
    "spell_slots": [4] * 9,
}
PAL = {"name": "Pal", "side": "players", "initiative": 10, "armor_class": 15, "hit_points": 200}
FOE = BRUTE | {
    "type": "undead",
    "tags": "humanoid, beast, fey",
    "size": "large",
    "armor_class": 20,
    "challenge": 9,
}
FOE |= {
    "spell_slots": [9],
    "spell_dc": 30,
    "spells": ["Entangle", "Sleep"],
    "resistances": ["slashing (nonmagical)"],
}
FOE["attacks"] = [*BRUTE["attacks"], {"name": "Rock", "to_hit": 6, "damage": "2d8 bludgeoning", "range": 60}]

HIT, MISS, CRITICAL = (f"attack brute --roll {face}" for face in (15, 9, 20))
CLUB = "attack ash --as brute --weapon club --roll 9"
MOMENTS = {
    "hit": [HIT],
    "misses": [MISS],
    "fails-save": ["save ash int 11 --on-fail frightened", "save ash int 17 --on-fail frightened"],
    "fails-check": ["check ash int 14"],
    "is-hit": [CLUB],
    "other-attacks": ["attack pal --as brute"],
    **{moment: [CLUB] for moment in ("would-be-damaged", "damaged", "was-attacked")},
}
BEFORE = {
    "Brutal Strike": ["do reckless_attack", f"{HIT} --with brutal_strike"],
    "Deflect Missiles": ["attack ash --as brute --weapon rock --roll 15"],
    "Frenzy": ["do rage"],
    "Horde Breaker, Martial Arts, Flurry of Blows": [HIT],
    "Open Hand Technique, Quivering Palm": [HIT, "do flurry_of_blows brute --roll 15,15"],
    "Superior Hunter's Prey": ["cast hunters_mark pal", HIT],
    "Wild Resurgence": ["spend wild_shape 4"],
}
"""What comes before a use, in place of its moment's usual lines."""

RESTED = ["end", "rest short"]
SHOWN_BY = {
    "Agonizing Blast, Repelling Blast": ["cast eldritch_blast brute --roll 19"],
    "Acid Affinity": ["cast acid_splash brute"],
    "Cold Affinity": ["cast cone_of_cold brute"],
    "Fire Affinity, Empowered Evocation, Boon of Spell Recall": ["cast fireball brute"],
    "Lightning Affinity": ["cast lightning_bolt brute"],
    "Poison Affinity": ["cast poison_spray brute", "cast poison_spray brute --roll 19"],
    "Potent Spellcasting": ["cast sacred_flame brute"],
    "Potent Cantrip": ["cast sacred_flame brute --roll 20"],
    "Disciple of Life, Blessed Healer, Supreme Healing": ["cast cure_wounds pal"],
    "Archery": [f"{HIT} --weapon longbow"],
    "Great Weapon Fighting, Dueling": [f"{HIT} --weapon greatsword", f"{HIT} --weapon sword"],
    "Pact of the Blade": ["set ash charisma 20", f"{HIT} --weapon sword"],
    "Martial Arts": [f"{HIT} --weapon dagger"],
    "Ki-Empowered Strikes": [
        "set brute resistances 'bludgeoning nonmagical'",
        f"{HIT} --weapon unarmed_strike",
    ],
    "Empowered Strikes": [f"{HIT} --weapon unarmed_strike --with force"],
    "Brutal Critical, Savage Attacks": [CRITICAL],
    "Improved Critical": ["attack brute --roll 19"],
    "Frenzy": ["do rage", "do reckless_attack", "attack brute --roll 15,15"],
    "Colossus Slayer": [HIT, HIT],
    "Dark One's Blessing": ["set brute hp 1", HIT],
    "Grappler": ["condition brute grappled --as ash", "attack brute"],
    "Precise Hunter, Relentless Hunter": ["cast hunters_mark brute", "attack brute", "damage ash 60"],
    "Studied Attacks": [MISS],
    "Smite of Protection": [HIT, "do divine_smite"],
    "Lucky, Luck": ["attack brute --roll 1"],
    "Multiattack Defense, Purity of Spirit, Nature's Sanctuary": [CLUB],
    "Elusive": ["attack ash --as brute --adv"],
    "Escape the Horde": ["attack ash --as brute --opportunity"],
    "Danger Sense, Evasion, Aura of Protection": ["save ash dex 30 --damage-roll 4d6 --half"],
    "Gnome Cunning, Gnomish Cunning": ["save ash wis 15 --magical"],
    "Brave, Steel Will, Aura of Courage": ["save ash wis 40 --on-fail frightened"],
    "Fey Ancestry, Aura of Devotion, Nature's Ward": ["save ash wis 40 --on-fail charmed --as brute"],
    "Mindless Rage": ["do rage", "condition ash charmed"],
    "Dwarven Resilience": ["save ash con 15 --on-fail poisoned"],
    "Land's Stride": ["cast entangle ash --as brute"],
    "Eldritch Mind": ["cast hunters_mark brute", "damage ash 10"],
    "Jack of All Trades, Remarkable Athlete": ["check ash athletics 15"],
    "Reliable Talent, Supreme Sneak": ["check ash stealth 15"],
    "Powerful Build": ["set brute strength 30", "do grapple ash --as brute", "do escape"],
    "Cunning Action, Vanish": ["do hide"],
    "Patient Defense": ["do disengage"],
    "Step of the Wind": ["do dash"],
    "Relentless Rage": ["do rage", "damage ash 200 fire"],
    "Relentless Endurance": ["damage ash 200"],
    "Survivor": ["damage ash 100", "next", "next", "next"],
    "Self-Restoration": ["condition ash poisoned", "next"],
    "Thief's Reflexes": ["next"],
    "Heroic Warrior": ["spend heroic_inspiration", "next", "next", "next"],
    "Boon of Combat Prowess": ["spend boon_of_combat_prowess", "next", "next", "next"],
    "Tireless": ["condition ash exhaustion", *RESTED],
    "Sorcerous Restoration": ["spend sorcery_points 9", *RESTED],
    "Feral Instinct, Alert": ["start"],
    "Archdruid": ["spend wild_shape 4 --as ash", "start"],
    "Boon of Fate": ["spend boon_of_fate --as ash", "start"],
    "Perfect Focus": ["spend focus 18 --as ash", "start"],
    "Perfect Self": ["spend ki 20 --as ash", "start"],
    "Persistent Rage": ["spend rage 6 --as ash", "start"],
    "Superior Inspiration": ["spend bardic_inspiration 3 --as ash", "start"],
}
"""What shows a feature that holds by itself, where a plain hit does not."""


class Nines(Loaded):
    def die(self, sides):
        return min(9, sides // 2 + 1) if sides < 20 else 9


def listed_for(name, table, default):
    return next((value for names, value in table.items() if name in names.split(", ")), default)


def documents(file, edition):
    names = {one["name"] for one in yaml.load(file.read_bytes(), yaml.CBaseLoader)}
    return [one for one in FIFTH.catalog.listed("features", edition) if one["name"] in names]


def fight_with(document, edition, *, start=True, **fields):
    """Its holder has the feature's class at level 20, and is wounded, as is a friend."""
    of_class = next(
        (by for by in document.get("at") or document.get("classes", ()) if by not in ("any", "level")),
        "wizard",
    )
    more = ["Acid Splash", "Cone of Cold", "Lightning Bolt", "Poison Spray"] * (
        "Affinity" in document["name"]
    )
    usual = {"subclass": document.get("subclass"), "features": [document["name"]], "spells": SPELLS + more}
    usual["initiative"] = 20 if start else None
    ash = hero({of_class: 20}, skills={"stealth": 5}, **ASH | usual | fields)
    bout = Bout(ash, PAL, FOE, edition=edition, dice="auto", chance=Nines(), start=start)
    return bout.run("damage ash,pal 20")


def settle(bout, wanted=""):
    """Answers every question, taking only the entry that is `wanted`."""
    while bout.fight.prompts:
        prompt = next(iter(bout.fight.prompts.values()))
        values = [option.value for option in prompt.options]
        taken = next(
            (value for value in values if wanted and value.startswith(wanted)), "none" if values else "roll"
        )
        bout.run(f"answer {typeable(taken)} --prompt {prompt.id}")
    return bout


def run(bout, lines, wanted=""):
    for line in lines:
        settle(bout.run(line), wanted)
    return bout


def aimed(used):
    return "" if aiming.most_targets(used) == 0 else "pal" if used.affects == "friend" else "brute"


def use(bout, feature, option):
    used = as_used(feature, bout["Ash"].creature, option=option)
    name, moment = typeable(feature.name), feature.on.split(",")[0].split()[0] if feature.on else ""
    if moment == "casting":
        choice = option or "brute" * bool(feature.targets)
        spell = "hold_person" if feature.name in ("Twinned Spell", "Extended Spell") else "fireball"
        return run(bout, [f"cast {spell} brute --with {name}{choice and ':' + choice}"])
    before = RESTED if "not fighting" in feature.requires else MOMENTS.get(moment, [])
    run(bout, listed_for(feature.name, BEFORE, before), cues.value_of(feature) if moment != "hit" else "")
    if moment in ("", "hit"):
        flag = f"--option {typeable(option)}" if option else ""
        run(bout, [f"do {name} {'' if moment else aimed(used)} {flag} --as ash"])
    return bout


def use_what_it_allows(bout):
    for found in list(repertoire.granted(bout["Ash"])):
        if found in repertoire.granted(bout["Ash"]) and not found.entry.on:
            run(bout, [f"do {typeable(found.entry.name)} {aimed(found.entry)} --as ash"])


def events_since(bout, mark):
    return [event for action in bout.timeline.history.actions[mark:] for event in action.events]


def is_undone_and_replayed(bout, before):
    after, history = bout.fight, rebuilt_from_bytes(bout.timeline).history
    while bout.fight != before:
        bout.run("undo")
    return history.fight == after


@each_edition
@each_file
def test_each_feature_is_used_with_each_option_and_undone_and_replayed_exactly(file, edition):
    for document in documents(file, edition):
        bout = fight_with(document, edition)
        feature = entry(bout["Ash"].creature, document["name"])
        is_used = any(found.entry == feature for found in repertoire.own(bout["Ash"].creature))
        for option in ([variant.name for variant in feature.options] or [""]) if is_used else ():
            before, mark = bout.fight, len(bout.timeline.history.actions)
            if "misses" in feature.on and "spell" in feature.requires:
                run(bout, ["cast fire_bolt brute --roll 9"], cues.value_of(feature))
            else:
                use_what_it_allows(use(bout, feature, option))
            told = " ".join(bout.log())
            assert feature.name in told, f"{feature.name} was not used."
            assert any(
                isinstance(event, e.WeaponUsed | e.AttackDeclared) for event in events_since(bout, mark)
            )
            run(bout, ["next"] * 3 * (bout.fight.phase == "running"))
            assert is_undone_and_replayed(bout, before), feature.name


@each_edition
@each_file
def test_each_feature_that_holds_by_itself_changes_a_fight(file, edition):
    for document in documents(file, edition):
        if not (document.get("triggers") or (document.get("bonuses") and not document.get("on"))):
            continue
        name = document["name"]
        lines = listed_for(name, SHOWN_BY, [HIT])
        whole = fight_with(document, edition, start="start" not in lines)
        pools = {pool: counter.maximum for pool, counter in whole["Ash"].creature.counters.items()}
        idle = {"name": name, "bonuses": [{"amount": 1, "when": ["round = 99"]}]}
        attacks = {"attacks": [*ASH["attacks"]], "features": [idle], "counters": pools}
        without = fight_with(document, edition, start="start" not in lines, **attacks)
        before = whole.fight
        with suppress(Refusal):
            run(without, lines)
        outcomes = [(bout.log(), bout["Ash"].spent) for bout in (run(whole, lines), without)]
        assert outcomes[0] != outcomes[1], f"{name} changed nothing."
        assert is_undone_and_replayed(whole, before), name


@each_edition
@each_file
def test_any_other_feature_gives_the_creature_something_or_says_what_is_left(file, edition):
    ways = {"nodes", "options", "bonuses", "triggers", "on", "duration", "uses", "left", "sets", "spells"}
    idle = [one["name"] for one in documents(file, edition) if not one.keys() & ways]
    # Rage asks whether its user has this one.
    assert set(idle) <= {"Persistent Rage"}
    for document in documents(file, edition):
        if "sets" in document or "spells" in document:
            creature = fight_with(document, edition, armor_class=None, start=False)["Ash"].creature
            listed = [spell for spells in document.get("spells", {}).values() for spell in spells]
            assert all(
                entry(creature, one if isinstance(one, str) else one["name"]).is_spell for one in listed
            )
            marked = {mark.partition(":")[0] for mark in creature.derived}
            assert document.get("sets", {}).keys() <= marked, document["name"]
