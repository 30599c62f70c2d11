"""Twin fights in which only one set of monsters has reactions, and declines every one."""

import random

import msgspec

from domain.refusal import Refusal
from projections.audience import THE_DM, THE_TABLE
from server.formats.typed.completion import complete
from tests.support.fights import Bout, seat
from tests.support.random_fights import Mirror
from tests.support.reactors import HEXER, ILSA, OGRE, PARRY, hero, once
from tests.support.twins import without_ids


def _reaction(name, on, *nodes, takes="reaction"):
    return {"name": name, "takes": takes, "on": on, "nodes": nodes}


SECRET_FEATURES = [
    PARRY,
    _reaction("Flinch", "would-be-damaged", once({"does": "halve", "to": ["damage-taken"]})),
    _reaction("Stubborn", ["fails-save", "fails-check", "misses"], {"kind": "reroll"}, takes="free"),
    _reaction("Ward", ["attacked", "other-attacks"], once({"disadvantage": 1}, on_user=False)),
    _reaction(
        "Jeer",
        ["other-hits", "other-damages"],
        once({"amount": "-1d6", "to": ["attack", "damage"]}, on_user=False),
    ),
    _reaction("Riposte", "was-attacked", {"kind": "attack"}),
    _reaction("Cling", "falling", {"kind": "revive", "dice": 1}, takes="free"),
]
PARTY = [
    ILSA | {"spells": [*ILSA["spells"], "Scorching Ray", "Hold Person"], "spell_slots": [9, 9, 9, 9]},
    hero("Vex", 19, {"rogue": 7}),
    hero("Tor", 18, {"paladin": 5}, features=SECRET_FEATURES[2:5]),
]
PLAYERS_LINES = (
    "attack {foe}",
    "attack {foe} --roll {face} --damage 3",
    "attack {foe} --roll {face} --damage 99",
    "attack {foe} --opportunity",
    "cast fireball {foe},{other_foe}",
    "cast magic_missile {foe}",
    "cast scorching_ray {foe},{other_foe}",
    "cast hold_person {foe}",
    "cast fire_bolt {foe}",
    "do sneak_attack",
    "do divine_smite",
    "extra 1d6",
    "offers off --as {foe}",
    "cast shield --as {foe}",
    "answer {foe} parry",
    "undo",
    "next",
)
DMS_LINES = (
    "attack {hero} --as Ogre",
    "cast fireball {hero},Ogre --as Hexer --slot 3",
    "cast magic_missile {hero} --as Hexer --slot 1",
    "save {foe},{hero} dex 12 --damage-roll 2d6 --half",
    "heal Ilsa,Vex,Tor,Imp 60 --force",
    "damage {foe} 9 --as {hero}",
    "undo",
    "next",
    "next",
)
_BEGINNINGS = ("answer ", "answer Ogre ", "cast ", "do ", "offers off ", "cast shield --as ")


def twin(seed, *, secrets):
    spells = HEXER["spells"] + ["Shield", "Counterspell", "Hellish Rebuke"] * secrets
    more = {"features": SECRET_FEATURES, "defenses": [{"name": "Guard", "armor_class": 4}]} if secrets else {}
    more |= {"type": "humanoid", "hit_points": 5000}
    caster = {"spells": spells, "spell_slots": [90, 9, 90, *[2] * secrets]}
    lurker = {"name": "Lurker", "hidden": True, "initiative": 1, "spells": spells}
    monsters = (
        OGRE | more,
        HEXER | more | caster,
        OGRE | more | {"name": "Imp", "hit_points": 12},
        HEXER | lurker,
    )
    settings = {"dice": ("auto", "manual")[seed % 2], "edition": ("2014", "2024")[seed // 2 % 2]}
    return Bout(*PARTY, *monsters, secret_rolls=seed % 3 == 2, **settings)


class ReactionTwins:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.plain, self.secretive = self.bouts = [twin(seed, secrets=secrets) for secrets in (False, True)]
        self.audiences = [THE_TABLE, *(seat(one["name"]) for one in PARTY)]
        self.mirrors = [[Mirror(bout, audience) for audience in self.audiences] for bout in self.bouts]
        self.declined = set()

    def _send(self, bout, line, by):
        """Gives the refusal, as its sender reads it."""
        try:
            action = bout.send(line, by)
        except Refusal as refusal:
            return without_ids([refusal.code, refusal.message, refusal.remedy])
        for mirror in self.mirrors[self.bouts.index(bout)]:
            mirror.follow(action)
        return None

    def _offer(self):
        fight = self.secretive.fight
        offers = (prompt for prompt in fight.prompts.values() if prompt.kind in ("reaction", "defense"))
        return next((prompt for prompt in offers if not fight.combatants[prompt.who].is_character), None)

    def _completions(self, bout):
        by, game = self.audiences[1], bout.game
        return [
            msgspec.to_builtins(complete(line, game.sight(by), by, game.context(by))) for line in _BEGINNINGS
        ]

    def send(self, line, by):
        faces, before = self.random.random(), self._completions(self.plain)
        for bout in self.bouts:
            bout.chance._random.seed(faces)
        one, other = (self._send(bout, line, by) for bout in self.bouts)
        assert one == other if not by.is_dm else (one is None) == (other is None), line
        after = self._completions(self.plain)
        while offer := self._offer():
            assert without_ids(self._completions(self.secretive)) in (without_ids(before), without_ids(after))
            self.declined.add(offer.title)
            assert self._send(self.secretive, f"answer none --prompt {offer.id}", THE_DM) is None

    def play_one(self):
        fight, choice = self.plain.fight, self.random.choice
        if fight.prompts and self.random.random() < 0.9:
            asked = choice(list(fight.prompts.values())).who
            first = max(
                (p for p in fight.prompts.values() if p.who == asked), key=lambda p: (p.depth, bool(p.faces))
            )
            value = choice([option.value for option in first.options if option.value != "never"] or ["roll"])
            one = fight.combatants.get(asked)
            self.send(
                f"answer {one.name if one else 'dm'} {value}",
                seat(one.name) if one and one.is_character else THE_DM,
            )
            return
        acting = fight.combatants[fight.acting[0]]
        foe, other_foe = self.random.sample(("Ogre", "Hexer", "Imp"), 2)
        words = {
            "foe": foe,
            "other_foe": other_foe,
            "hero": choice(PARTY)["name"],
            "face": choice((5, 6, 7, 20)),
        }
        if acting.is_character and self.random.random() < 0.8:
            self.send(choice(PLAYERS_LINES).format(**words), seat(acting.name))
        else:
            self.send(choice(DMS_LINES).format(**words), THE_DM)
