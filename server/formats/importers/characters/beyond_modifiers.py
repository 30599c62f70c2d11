"""What changes a D&D Beyond character's numbers: the modifiers in force, and what its player set by hand."""

from collections.abc import Iterator

from domain.base import Document
from server.formats.importers.characters.beyond_entries import ability_by_id
from server.formats.importers.characters.sheet import Sheet
from server.formats.importers.records.values import at, is_set, maps_at, number_at, text_at


class Modified:
    def __init__(self, character: Document) -> None:
        self.character = character
        self.sheet = Sheet(text_at(character, "name"))
        self.classes = sorted(
            maps_at(character, "classes"), key=lambda one: not is_set(one, "isStartingClass")
        )
        self.items = maps_at(character, "inventory")
        self.modifiers = [one for one in self._granted() if not text_at(one, "restriction")]

    def _granted(self) -> Iterator[Document]:
        """Each modifier in force. That of a class feature gets the class's level, as `levels`."""
        for source in ("race", "background", "feat"):
            yield from maps_at(self.character, f"modifiers.{source}")
        owners = {
            text_at(feature, "definition.id"): (one, feature)
            for one in self.classes
            for feature in maps_at(one, "classFeatures")
        }
        for modifier in maps_at(self.character, "modifiers.class"):
            one, feature = owners.get(text_at(modifier, "componentId"), ({}, {}))
            is_first_only = at(modifier, "availableToMulticlass") is False and one not in (
                {},
                self.classes[0],
            )
            is_reached = number_at(feature, "definition.requiredLevel") <= number_at(one, "level")
            if is_reached and not is_first_only and text_at(feature, "definition.name") != "Rage":
                yield modifier | {"levels": number_at(one, "level")}
        for item in filter(_is_in_use, self.items):
            yield from maps_at(item, "definition.grantedModifiers")

    def granting(self, kind: str, *subjects: str) -> list[Document]:
        return [one for one in self.modifiers if one.get("type") == kind and one.get("subType") in subjects]

    def amount(self, modifier: Document) -> int:
        ability = ability_by_id(at(modifier, "statId"))
        return number_at(modifier, "value") + (self.sheet.modifier(ability) if ability else 0)

    def bonus(self, *subjects: str) -> int:
        """One that an ability gives, such as a paladin's aura, is left to that feature's own rule."""
        return sum(number_at(one, "value") for one in self.granting("bonus", *subjects))

    def by_hand(self, subject: object, *kinds: int) -> list[Document]:
        return [
            one
            for one in maps_at(self.character, "characterValues")
            if number_at(one, "typeId") in kinds
            and at(one, "value") is not None
            and (subject is None or text_at(one, "valueId") == str(subject))
        ]

    def added(self, subject: object, *kinds: int) -> int:
        return sum(number_at(one, "value") for one in self.by_hand(subject, *kinds))


def _is_in_use(item: Document) -> bool:
    is_awake = is_set(item, "isAttuned") or not is_set(item, "definition.canAttune")
    return is_set(item, "equipped") and is_awake and not is_set(item, "definition.isConsumable")
