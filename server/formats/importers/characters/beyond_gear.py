"""The weapons, ammunition and potions in D&D Beyond's JSON."""

from domain.base import Document
from domain.names import fold
from server.formats.importers.characters import entries
from server.formats.importers.characters.beyond_modifiers import Modified
from server.formats.importers.characters.sheet import Arm
from server.formats.importers.prose.damage import Amount
from server.formats.importers.records.values import at, is_set, maps_at, number_at, text_at

# The `typeId` of what a player can set by hand for a weapon.
_ITEM_NAME, _DAMAGE_BONUS, _OWN_DAMAGE, _TO_HIT_BONUS, _OWN_TO_HIT = 8, 10, 11, 12, 13
_SILVERED, _ADAMANTINE, _PACT_WEAPON, _HEX_WEAPON, _WEAPON_TRAINING = 20, 21, 28, 29, 33


def add_gear(owner: Modified) -> None:
    for item in sorted(owner.items, key=lambda item: not is_set(item, "equipped")):
        if text_at(item, "definition.filterType") == "Weapon":
            owner.sheet.arms.append(_arm(owner, item))
        elif {text_at(item, "definition.subType"), text_at(item, "definition.filterType")} & {
            "Ammunition",
            "Potion",
        }:
            owner.sheet.carried.append((text_at(item, "definition.name"), number_at(item, "quantity")))


def _arm(owner: Modified, item: Document) -> Arm:
    weapon, own = at(item, "definition"), text_at(item, "id")
    kind, damage_type = text_at(weapon, "type"), text_at(weapon, "damageType").lower()
    is_awake = is_set(item, "isAttuned") or not is_set(weapon, "canAttune")
    granted = maps_at(weapon, "grantedModifiers") if is_awake else []
    extra = [one for one in granted if one.get("type") == "damage"]
    always = [
        Amount(text_at(one, "dice.diceString") or text_at(one, "value"), text_at(one, "subType"))
        for one in extra
        if not text_at(one, "restriction")
    ]
    if len(always) < len(extra):
        owner.sheet.warn(f"{text_at(weapon, 'name')} deals more damage only at times. Add that by hand.")
    damage = text_at(weapon, "damage.diceString") or text_at(weapon, "fixedDamage")
    category = {1: "simple-weapons", 2: "martial-weapons"}.get(number_at(weapon, "categoryId"), "firearms")

    def is_marked(mark: int) -> bool:
        return any(is_set(one, "value") for one in owner.by_hand(own, mark))

    trained = owner.granting("proficiency", category, fold(kind).replace(",", "").replace(" ", "-"))
    is_learnt = owner.added(at(weapon, "baseItemId") or at(weapon, "id") or 0, _WEAPON_TRAINING) > 2
    # A pact weapon uses Charisma under the 2024 rules, and before them only for a hex warrior.
    pact_uses_charisma = owner.sheet.fields["edition"] == "2024" or any(
        "hexblade" in one.subclass.lower() for one in owner.sheet.classes
    )
    is_charmed = is_marked(_HEX_WEAPON) or (is_marked(_PACT_WEAPON) and pact_uses_charisma)
    is_better = owner.sheet.modifier("charisma") >= max(map(owner.sheet.modifier, ("strength", "dexterity")))
    fields = entries.damage_of([Amount(damage, damage_type), *always]) | {
        "proficient": bool(trained) or is_learnt or is_marked(_PACT_WEAPON),
        "magic": sum(number_at(one, "value") for one in granted if one.get("subType") == "magic"),
        "ability": "charisma" * (is_charmed and is_better),
        "magical": is_set(weapon, "magic") or is_marked(_PACT_WEAPON),
        "silvered": is_marked(_SILVERED),
        "adamantine": is_marked(_ADAMANTINE),
    }
    if number_at(weapon, "attackType") == 2:
        near, far = number_at(weapon, "range"), number_at(weapon, "longRange")
        fields["range"] = f"{near}/{max(near, far)}"
    name = next((text_at(one, "value") for one in owner.by_hand(own, _ITEM_NAME)), "")
    name = name or text_at(weapon, "name").replace(", +", " +")
    if owner.by_hand(own, _OWN_DAMAGE):
        owner.sheet.warn(f"The damage that was set by hand for {name} is not read. Check it.")
    stated = {"to_hit": owner.added(own, _OWN_TO_HIT)} if owner.by_hand(own, _OWN_TO_HIT) else {}
    return Arm(name, kind, fields, owner.added(own, _TO_HIT_BONUS), owner.added(own, _DAMAGE_BONUS), stated)
