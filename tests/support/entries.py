"""Short ways to write nodes, triggers and the creatures that have them."""

from tests.support.creatures import WREN

OGRE = {
    "name": "Ogre",
    "type": "giant",
    "initiative": 10,
    "armor_class": 11,
    "hit_points": 60,
    "attacks": [{"name": "Club", "to_hit": 6, "damage": "1d8", "damage_type": "bludgeoning"}],
}
BANDIT = OGRE | {"name": "Bandit", "type": "humanoid", "initiative": 5, "hit_points": 20}


def node(kind, *then, **fields):
    return {"kind": kind, **fields, **({"then": list(then)} if then else {})}


def harm(dice, damage_type="fire", **fields):
    return node("damage", dice=str(dice), damage_type=damage_type, **fields)


def effect(condition="", *then, **fields):
    return node("effect", *then, **({"condition": condition} if condition else {}), **fields)


def save(*then, ability="wisdom", dc=12, **fields):
    return node("save", *then, ability=ability, dc=dc, **fields)


def trigger(on, *nodes, **fields):
    return {"on": on, "nodes": list(nodes), **fields}


def spell(name, *nodes, level=1, **fields):
    return {"name": name, "level": level, "nodes": list(nodes), "targets": 5, **fields}


def caster(*spells, of=WREN):
    return of | {
        "attacks": of["attacks"][:1],
        "spells": list(spells),
        "spell_slots": [9, 9, 9, 9],
        "spell_attack": 5,
        "spell_dc": 12,
    }


def with_trait(creature, name, *triggers, **fields):
    trait = {"name": name, "triggers": list(triggers), **fields}
    return creature | {"features": [*creature.get("features", ()), trait]}


REGENERATION = (
    trigger("turn-start", node("heal", dice="10"), when=["not has burned"]),
    trigger("damaged", effect("burned", duration="target end"), when=["damage fire"]),
)
FORTITUDE = trigger(
    "falling",
    save(ability="constitution", dc="5+@damage", otherwise=[node("revive", dice="1")]),
    when=["not damage radiant"],
)
BURST = trigger("dies", save(harm("1d6"), ability="dexterity"), target="near")
THORNS = trigger("is-hit", harm(3, "piercing"), target="other")
