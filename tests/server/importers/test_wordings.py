"""Stat blocks in other wordings and layouts than the books' give the same creature, or a warning."""

import json

import pytest

from domain.refusal import Refusal
from server.formats.importers.formats import read_creatures
from tests.support.importing import HEAD, attacks, documents, holds, only, said, sample, texts

NIP = "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) piercing damage."
SCARE = "One creature must succeed on a DC 13 Wisdom saving throw or be frightened for 1 minute."


def newt(body):
    return only(f"{HEAD}Actions\nNip. {NIP}\n{body}\n")


@pytest.mark.parametrize(
    ("heading", "right"),
    [
        ("Wail [Recharge 5-6].", {"recharge": 5}),
        ("Wail (Recharge: 4, 5, 6).", {"recharge": 4}),
        ("Wail (Recharge ⚄⚅).", {"recharge": 5}),
        ("Wail — 2/Day.", {"uses": 2}),
        ("Wail: (2/day):", {"uses": 2}),
        ("Wail (Twice per Day).", {"uses": 2}),
        ("Wail (3/LR).", {"uses": 3}),
        ("Wail (3 Charges).", {"uses": 3}),
        ("Wail (1/Encounter).", {"cost": {"Wail": 1}}),
        ("Wail (Bonus Action).", {"takes": "bonus-action"}),
    ],
)
def test_a_limit_is_read_however_it_is_written(heading, right):
    one = newt(f"{heading} {SCARE}")
    holds(attacks(one.document)["Wail"], **right)
    assert not one.warnings


def test_a_recharge_may_close_the_text():
    holds(attacks(newt(f"Wail. {SCARE} (Recharge 6)").document)["Wail"], recharge=6, left=None)


@pytest.mark.parametrize(
    "body",
    [
        f"Wail (1/Week). {SCARE}",
        "Wail. One creature takes 10 thunder damage.",
        "Wail. The target must make a Wisdom saving throw against the newt's spell save DC.",
        "Wail. One creature takes 7 (2d6) cold damage and is hurled away, or half with a DC 13 Dex save.",
    ],
)
def test_what_is_not_rolled_or_counted_is_named(body):
    assert said(newt(body)).startswith("Wail")


@pytest.mark.parametrize(
    ("text", "half"),
    [
        ("Creatures in a 15-foot cone take 14 (4d6) acid damage (DC 13 Dexterity save halves).", True),
        (
            "Each target takes 14 (4d6) acid damage. A successful DC 13 Dexterity save halves the damage.",
            True,
        ),
        (
            "It deals 14 (4d6) acid damage. A creature that makes a DC 13 Dexterity save takes half damage.",
            True,
        ),
        ("DC 13 Dexterity saving throw, 15-foot cone. Fail: 14 (4d6) acid damage. Pass: half damage.", True),
        ("One creature takes 14 (4d6) acid damage unless it succeeds on a DC 13 Dexterity save.", False),
        ("One creature takes 14 (4d6) acid damage (DC 13 Dex negates).", False),
    ],
)
def test_damage_may_come_before_its_save(text, half):
    one = newt(f"Spit. {text}")
    holds(attacks(one.document)["Spit"], damage="4d6", save={"ability": "dexterity", "dc": 13, "half": half})
    assert not one.warnings


@pytest.mark.parametrize(
    "body", ["Multi-Attack. It makes two attacks.", "Extra Attack. It attacks twice.", f"Tail (x2). {NIP}"]
)
def test_two_attacks_need_not_be_called_multiattack(body):
    assert newt(body).document["attacks_per_action"] == 2


@pytest.mark.parametrize(
    ("last", "right"),
    [
        ("CR 3 • Brute • 700 XP", {"challenge": "3", "experience": 700}),
        ("Brute CR 3", {"challenge": "3"}),
        ("cr ½", {"challenge": "1/2"}),
        ("Damage Immunities poison\nSenses darkvision 60 ft.", {"immunities": ["poison"]}),
    ],
)
def test_a_line_of_the_head_may_come_last(last, right):
    holds(newt(f"Duck. It ducks.\n{last}").document, **right)


@pytest.mark.parametrize(("old", "new"), [("Newt", "Newt [CR 3]"), ("unaligned", "unaligned, CR 3")])
def test_a_challenge_may_follow_the_name_or_the_alignment(old, new):
    holds(only(HEAD.replace(old, new)).document, name="Newt", alignment="unaligned", challenge="3")


@pytest.mark.parametrize("mark", ["Round {}: ", "{}. ", "Action {} — ", ""])
def test_villain_actions_are_each_used_once_however_they_are_numbered(mark):
    body = f"Each once per encounter.\n{mark.format(1)}Rise. It rises.\n{mark.format(2)}Sink. {SCARE}"
    document = newt(f"Villain Actions\n{body}").document
    assert (document["legendary_actions"], list(document["counters"])) == (1, ["Rise", "Sink"])


@pytest.mark.parametrize(
    ("intro", "mark"),
    [
        ("On initiative count 20, it takes one:\n", "{}. "),
        ("On initiative count 20, it takes one:\n", "◆ "),
        ("On initiative count 20, it takes one of the following actions.\n", ""),
        ("", "• "),
    ],
)
def test_each_lair_action_is_found_however_the_list_is_marked(intro, mark):
    listed = ("Fog rolls in over the water.", SCARE, "The water begins to boil.")
    body = "\n".join(mark.format(number) + text for number, text in enumerate(listed, 1))
    found = attacks(newt(f"The Newt's Lair Actions\n{intro}{body}").document)
    assert ["save" in one for one in found.values() if one.get("lair")] == [False, True, False]


@pytest.mark.parametrize(
    "opening",
    [
        "Legendary Actions: 2",
        "Legendary Actions\nThe newt has two legendary actions per round.",
        "Boss Actions\nThe newt may take up to 2 legendary actions.",
    ],
)
def test_the_count_and_the_cost_of_legendary_actions_are_read_in_other_words(opening):
    document = newt(f"{opening}\nStep. It moves.\nLunge (2). It makes a nip attack.").document
    assert (document["legendary_actions"], attacks(document)["Lunge"]["legendary"]) == (2, 2)


BODY = (
    f"*Tiny beast, unaligned*\n\n**Armor Class** 12\n\n**Hit Points** 7\n\n### Actions\n\n***Nip.*** {NIP}\n"
)


@pytest.mark.parametrize(
    "page",
    [
        f"## [Newt][1]\n{BODY.replace('piercing', '[piercing][p]')}\n[1]: https://x.org/a\n[p]: /b\n",
        f'## [Newt](https://x.org/Newt_(beast) "A newt")\n{BODY}',
        f"## Newt[^1] {{#newt}}\n#beast #cr0\n{BODY.replace('+4', '==+4==').replace('12', '~~11~~ 12')}",
        f"## Newt\n{BODY.replace('+4', '[rollable]+4;{1d20+4}[/rollable]')}",
        f"## Newt\n{BODY.replace('+4', '{@hit 4}')}",
        f'!!! monster "Newt"\n{BODY}',
        f":::note[Newt]\n{BODY}:::\n",
        f"# Newt\n*Source: Home*\nIt is damp.\n{BODY}",
        f"# Newt\n*Tiny beast, unaligned*\n\n| AC | HP |\n|--|--|\n| 12 | 7 |\n\n### Actions\nNip. {NIP}",
    ],
)
def test_the_markup_of_other_sites_is_understood(page):
    document = only(page).document
    holds(document, name="Newt", type="beast", armor_class=12, hit_points=7)
    holds(attacks(document)["Nip"], to_hit=4, damage="1d6+2", damage_type="piercing")


def table(header, row):
    return only(f"Name,AC,HP,{header}\nOrc,13,30,{row}\n")


@pytest.mark.parametrize(
    ("header", "row", "right"),
    [
        (
            "Weapon,To Hit,Dice,Mod,Type",
            "Axe,5,1d12,3,slashing",
            {"damage": "1d12+3", "damage_type": "slashing"},
        ),
        ("Attack,Atk Bonus,Dmg Die,Dmg +", "Axe,+5,1d12,3", {"damage": "1d12+3", "to_hit": 5}),
        ("Attack,To Hit,# Dice,Die,Bonus Damage", "Axe,5,2,6,3", {"damage": "2d6+3"}),
        ("Attack,To Hit,Damage,Extra Damage,Extra Type", "Axe,5,1d8,1d6,fire", {"damage": "1d8 + 1d6 fire"}),
        ("Attack,To Hit,Damage,Recharge", "Axe,5,1d8,5-6", {"recharge": 5}),
        ("Attack,To Hit,Damage,Type", "Axe,5,1d8,Humanoid", {"damage": "1d8"}),
        ("Melee,Melee Bonus,Ranged,Ranged Bonus,Range", "Axe,5,Bow,4,80/320", {"range": None}),
    ],
)
def test_a_column_belongs_to_the_attack_that_it_follows(header, row, right):
    orc = table(header, row)
    holds(attacks(orc.document)["Axe"], **right)
    assert not orc.warnings


def test_a_tables_dc_and_ability_make_a_save():
    found = attacks(table("Attack,Save DC,Save,Damage", "Spit,13,Dex,4d6 fire").document)["Spit"]
    holds(found, damage="4d6", save={"ability": "dexterity", "dc": 13, "half": True}, left=None)


def test_a_second_table_has_its_own_header():
    holds(documents("Name,AC,HP\nOrc,13,30\n\nName,HP,AC\nElf,9,15\n")["Elf"], hit_points=9, armor_class=15)


@pytest.mark.parametrize(
    "actions",
    [
        [{"name": "Nip", "to_hit": 4, "damage": "1d6+2", "damage_type": "piercing"}],
        [{"name": "Nip", "attackBonus": 4, "damageDice": "1d6", "damageBonus": 2, "damageType": "Piercing"}],
        [{"name": "Nip", "attack_bonus": 4, "damage": [{"dice": "1d6+2", "type": "piercing"}]}],
        [{"name": "Nip", "to_hit": "+4", "hit": "5 (1d6 + 2) piercing damage"}],
        [{"name": "Nip", "text": NIP}],
        [f"Nip. {NIP}"],
        {"Nip": NIP},
    ],
)
def test_an_action_in_json_may_be_fields_or_text(actions):
    document = only(json.dumps({"name": "Newt", "ac": 12, "hp": 7, "actions": actions})).document
    holds(attacks(document)["Nip"], to_hit=4, damage="1d6+2", damage_type="piercing")


def test_legendary_actions_in_json_may_be_listed_under_their_count():
    legendary = {"count": 2, "actions": [{"name": "Step", "desc": "It moves."}]}
    document = only(json.dumps({"name": "Newt", "hp": 7, "legendary_actions": legendary})).document
    assert (document["legendary_actions"], list(attacks(document))) == (2, ["Step"])


def test_a_compendiums_other_tags_are_read_or_named():
    one = only(
        "<monster><name>Newt</name><ac>12</ac><hp>7</hp><saves>Dex +3</saves><mood>sour</mood>"
        "<actions><action><name>Nip (Acid)</name><recharge>D5</recharge>"
        "<attack><atk>4</atk><dmg>1d6+2</dmg></attack><attack>Hard||2d6</attack></action></actions>"
        "<bonusAction><name>Dart</name><text>It darts.</text></bonusAction><spells>Bless</spells></monster>"
    )
    holds(attacks(one.document)["Nip (Acid)"], to_hit=4, damage="1d6+2", recharge=5)
    assert (one.document["saves"], texts(one.document)["Dart"]) == ({"dexterity": 3}, "It darts.")
    assert all(words in said(one) for words in ("sour", "Hard 2d6", "Bless"))


def test_each_activity_of_a_foundry_item_is_played_and_its_gear_is_listed():
    def dice(sides, kind):
        return {"number": 2, "denomination": sides, "types": [kind]}

    def item(name, kind, *activities):
        timed = {at: one | {"activation": {"type": "action"}} for at, one in enumerate(activities)}
        return {"name": name, "type": kind, "system": {"activities": timed}}

    save = {"type": "save", "save": {"ability": ["con"], "dc": {"formula": "13"}}}
    save["damage"] = {"onSave": "half", "parts": [dice(6, "poison")]}
    items = [
        item("Bite", "weapon", {"type": "attack", "damage": {"parts": [dice(4, "piercing")]}}, save),
        item("Mend", "feat", {"type": "heal", "healing": dice(8, "healing"), "uses": {"max": "2"}}),
        item("Flask", "consumable", save | {"target": {"template": {"type": "cone", "size": "15"}}}),
        item("Rope", "loot"),
    ]
    warden = json.loads(sample("foundry-npc.json")) | {"items": items, "_id": "a"}
    document = documents(f"{json.dumps(warden)}\n{json.dumps(warden | {'name': 'Twin'})}\n")["Twin"]
    found = attacks(document)
    holds(found["Bite"]["save"], dc=13, damage="2d6", half=True)
    holds(found["Mend"], healing="2d8", uses=2)
    assert (found["Flask"]["area"], document["gear"]) == ("15 ft cone", "Rope")


def test_an_attacks_name_in_a_table_may_end_in_a_full_stop():
    assert list(attacks(table("Attacks,Hit,Damage", "Claw.,4,1d4").document)) == ["Claw"]


def test_yaml_with_a_fault_is_not_taken_for_a_typed_stat_block():
    with pytest.raises(Refusal, match="spaces, not tabs"):
        only("name: Newt\nac: 12\nhp: 7\nactions:\n\t- name: Nip\n")
    assert "no name" in read_creatures("name:\nac: 12\nhp: 7\n").creatures[0].error


def test_a_foundry_monsters_bonus_to_all_attacks_is_named():
    warden = json.loads(sample("foundry-npc.json"))
    warden["system"]["bonuses"] = {"mwak": {"damage": "1d4"}}
    assert "A bonus to all melee weapon damage is left out." in said(only(json.dumps(warden)))


@pytest.mark.parametrize("cell", ["15-May", "Oct-30", "2026-10-30", "10/30/2026", "46325"])
def test_a_range_that_a_spreadsheet_turned_into_a_date_is_named_and_not_played(cell):
    one = only(f"Name,AC,HP,Attack,To Hit,Damage,Range\nNewt,12,9,Net,+4,1d6,{cell}\n")
    holds(attacks(one.document)["Net"], range=None)
    assert "turned into a date" in said(one)
