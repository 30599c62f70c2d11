"""Every word that a user can type or write is in the references, as code."""

import re
from pathlib import Path
from typing import get_args

import pytest

from domain.engine import entry_fields, statblocks
from domain.engine.node_fields import MOMENTS
from domain.engine.settings import setting_fields
from domain.model.creatures import Node, Trigger
from domain.refusal import Code, Refusal
from domain.rulesets import RULESETS
from server.formats.files.encounters import read_encounter
from server.formats.typed.grammar import ENEMY, FLAGS, VERBS

DOCS = Path(__file__).parents[2] / "docs"
ENTRY_PAGES = ("files.md", "entries.md", "nodes.md", "bonuses.md")


def missing(words, *pages):
    """The words that no inline code on these pages holds."""
    text = "\n".join((DOCS / page).read_text(encoding="utf-8") for page in pages)
    code = "\n".join(re.findall(r"`([^`\n]+)`", text))
    return [word for word in words if not re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", code)]


def test_every_command_and_flag_is_in_the_reference():
    assert missing([*VERBS, ENEMY.name, *(f"--{flag}" for flag in FLAGS)], "commands.md") == []


def test_the_reference_names_no_flag_that_does_not_exist():
    named = re.findall(r"(?<![\w-])--([a-z][a-z-]*)", (DOCS / "commands.md").read_text(encoding="utf-8"))
    assert set(named) <= set(FLAGS)


def test_every_refusal_code_is_explained():
    assert missing(get_args(Code), "commands.md", "api.md") == []


@pytest.mark.parametrize(
    "nested",
    [
        "{%s}",
        "{combatants: {name: A, bonuses: {%s}}}",
        "{combatants: {name: A, defenses: {%s}}}",
        "{combatants: {name: A, counters: {a: {%s}}}}",
        "{combatants: {name: A, attacks: {name: B, save: {%s}}}}",
        "{combatants: {name: A, attacks: {name: B, scaling: {%s}}}}",
    ],
)
def test_every_field_of_the_small_records_is_in_the_reference(nested):
    with pytest.raises(Refusal, match="Choose from") as caught:
        read_encounter((nested % "zzz: 1").encode())
    offered = set(re.findall(r"\w+", caught.value.message.partition("Choose from")[2])) - {"or"}
    assert missing(offered, *ENTRY_PAGES) == []


def test_every_field_and_moment_of_nodes_and_triggers_is_in_the_reference():
    written = set(Node.__struct_fields__) - {"stat_block"}
    assert missing((*written, *Trigger.__struct_fields__, *MOMENTS), *ENTRY_PAGES) == []


@pytest.mark.parametrize("rules", RULESETS, ids=lambda rules: rules.name)
def test_every_word_of_a_rule_system_is_in_the_references(rules):
    settings = setting_fields(rules)
    fields = (*statblocks.creature_fields(rules), *entry_fields.attack_fields(rules), *settings)
    fields += entry_fields.entry_fields(rules)
    words = [
        *(field.name for field in fields),
        *(choice for setting in settings for choice in setting.kind.choices),
        *(word.removesuffix(" N") for word in (*rules.properties, *rules.features)),
        *rules.conditions,
        *rules.ammunition,
        *(move.name for move in rules.moves),
    ]
    # The other systems build on 5e, and their pages give only what differs.
    assert missing(words, *ENTRY_PAGES, "rules.md", "rules/5e.md", f"rules/{rules.name}.md") == []


@pytest.mark.parametrize("rules", RULESETS, ids=lambda rules: rules.name)
def test_a_systems_page_lists_its_armoury_and_marks_each_house_default(rules):
    text = (DOCS / f"rules/{rules.name}.md").read_text(encoding="utf-8")
    flowing = " ".join(text.split())
    assert [entry["name"] for entry in rules.armory if entry["name"] not in flowing] == []
    marked = "\n".join(block for block in re.split(r"\n\n|\n(?=[-|] )", text) if "**house**" in block.lower())
    own = (*rules.settings, *rules.creature_fields, *rules.attack_fields)
    assert [field.name for field in own if field.house and f"`{field.name}`" not in marked] == []
