"""Version 1 of `prompt-opened` had one shape for every job. Version 2 tags each kind, with its own fields."""

from msgspec import to_builtins

from domain.base import Document
from domain.dice import expressions

_PLANNED = ("extra-damage", "free-roll", "healing", "wild-shot")
_KEPT_DAMAGE: Document = {"kind": "kept-damage", "procedure": "kept-damage"}


def typed_prompt(data: Document) -> Document:
    return {"prompt": data["prompt"] | {"job": _job(data["prompt"]["job"])}}


def _job(old: Document) -> Document:
    """Decoding ignores the fields that a kind does not have."""
    procedure = old["procedure"]
    mend: Document = old.get("mend", {})
    job = old | {"then": _job(old["then"]) if old.get("then") else None}
    if procedure == "attack" and mend:
        kind = "corrected-attack"
        return job | {"kind": kind, "procedure": kind, "correction": _correction(mend)}
    if procedure == "attack":
        return job | {"kind": "attack"}
    if procedure == "strike-again":
        return job | {
            "kind": "correction",
            "correction": _correction(mend),
            "faces": mend.get("faces", []),
        }
    if procedure == "extra-damage" and mend:
        return job | _KEPT_DAMAGE
    if mend:
        return mend | job | {"kind": "give-back", "combatant": mend["who"]}
    if procedure == "which-numbers":
        return job | {"kind": "party"}
    # Every other job has one roll at most, which was typed ahead under either name.
    typed = old.get("roll") or old.get("damage", {})
    return job | {"kind": "planned-roll" if procedure in _PLANNED else "roll", "roll": typed}


def _correction(mend: Document) -> Document:
    if "attack" not in mend:
        return mend | {"kind": "save" if "call" in mend else "healing" if "healing" in mend else "harm"}
    # Damage that had been added to the attack was kept only as its sum.
    plan = to_builtins(expressions.fixed(mend.get("damage", {})))
    added = _KEPT_DAMAGE | {"who": mend["attack"]["attacker"], "plan": plan}
    on_miss = [_job(job) for job in mend.get("on_miss", ())]
    return mend | {"kind": "attack", "on_hit": [added] if "damage" in mend else [], "on_miss": on_miss}
