"""The stored name and version of each event. Once released, a name is never changed or reused."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from domain.base import Document
from domain.model import access, definitions, library, party, proposals
from domain.model import events as e
from domain.model import table as t
from domain.model.creatures import Creature, usual_hit_points
from server.store.job_upcasts import typed_prompt


class Topic(NamedTuple):
    """`upcasts[n - 1]` turns the data of version n into that of version n + 1, on reading."""

    event: type[e.Event]
    upcasts: tuple[Callable[[Document], Document], ...] = ()

    @property
    def version(self) -> int:
        return len(self.upcasts) + 1


def _whole_character(data: Document) -> Document:
    """Version 1 held a stat block, and apart from it the numbers, under the name that seats know."""
    member = data["member"]
    creature, numbers = member["creature"] | {"name": member["carried"]["name"]}, member["carried"]
    most = usual_hit_points(msgspec.convert(creature, Creature))
    return {
        "ruleset": member["ruleset"],
        "joined_as": numbers["name"],
        "character": numbers | {"creature": creature, "max_hit_points": most},
        "encounter": member["encounter"],
        "partial": True,
    }


def _with_prose_unread(data: Document) -> Document:
    """Version 1 held a creature's spells and traits only as text."""
    return data | {"prose_unread": True}


TOPICS = {
    "encounter-created": Topic(e.FightCreated),
    "setting-changed": Topic(e.SettingChanged),
    "encounter-started": Topic(e.FightStarted),
    "encounter-ended": Topic(e.FightEnded),
    "party-rested": Topic(e.PartyRested),
    "time-passed": Topic(e.TimePassed),
    "party-carried-in": Topic(e.PartyCarriedIn),
    "party-updated": Topic(e.PartyUpdated),
    "combatant-added": Topic(e.CombatantAdded),
    "combatant-arrived": Topic(e.CombatantArrived),
    "combatant-removed": Topic(e.CombatantRemoved),
    "combatant-hidden": Topic(e.CombatantHidden),
    "combatant-revealed": Topic(e.CombatantRevealed),
    "combatant-renamed": Topic(e.CombatantRenamed),
    "creature-edited": Topic(e.CreatureEdited),
    "number-set": Topic(e.NumberSet),
    "initiative-set": Topic(e.InitiativeSet),
    "round-started": Topic(e.RoundStarted),
    "turn-started": Topic(e.TurnStarted),
    "turn-ended": Topic(e.TurnEnded),
    "turn-skipped": Topic(e.TurnSkipped),
    "turn-delayed": Topic(e.TurnDelayed),
    "turn-reclaimed": Topic(e.TurnReclaimed),
    "play-paused": Topic(e.PlayPaused),
    "play-resumed": Topic(e.PlayResumed),
    "action-spent": Topic(e.ActionSpent),
    "action-refunded": Topic(e.ActionRefunded),
    "weapons-wielded": Topic(e.WeaponsWielded),
    "shot-fired": Topic(e.ShotFired),
    "weapon-reloaded": Topic(e.WeaponReloaded),
    "weapon-used": Topic(e.WeaponUsed),
    "attack-declared": Topic(e.AttackDeclared),
    "attack-modified": Topic(e.AttackModified),
    "defense-chosen": Topic(e.DefenseChosen),
    "armor-class-chosen": Topic(e.ArmorClassChosen),
    "armor-class-revealed": Topic(e.ArmorClassRevealed),
    "choice-made": Topic(e.ChoiceMade),
    "drama-announced": Topic(e.DramaAnnounced),
    "attack-rolled": Topic(e.AttackRolled),
    "attack-judged": Topic(e.AttackJudged),
    "attack-closed": Topic(e.AttackClosed),
    "damage-rolled": Topic(e.DamageRolled),
    "damage-taken": Topic(e.DamageTaken),
    "healing-received": Topic(e.HealingReceived),
    "saves-called": Topic(e.SavesCalled),
    "save-rolled": Topic(e.SaveRolled),
    "save-settled": Topic(e.SaveSettled),
    "effect-added": Topic(e.EffectAdded),
    "effect-ended": Topic(e.EffectEnded),
    "scene-effect-added": Topic(e.SceneEffectAdded),
    "scene-effect-ended": Topic(e.SceneEffectEnded),
    "dice-rolled": Topic(e.DiceRolled),
    "effects-lent": Topic(e.EffectsLent),
    "casting-countered": Topic(e.CastingCountered),
    "offers-set": Topic(e.OffersSet),
    "prompt-opened": Topic(e.PromptOpened, (typed_prompt,)),
    "prompt-answered": Topic(e.PromptAnswered),
    "prompt-cancelled": Topic(e.PromptCancelled),
    "wait-began": Topic(e.WaitBegan),
    "wait-ended": Topic(e.WaitEnded),
    "rule-overruled": Topic(e.RuleOverruled),
    "remark-made": Topic(e.RemarkMade),
    "trigger-fired": Topic(e.TriggerFired),
    "action-corrected": Topic(e.ActionCorrected),
    "health-recounted": Topic(e.HealthRecounted),
    "melee-recounted": Topic(e.MeleeRecounted),
    "actions-undone": Topic(e.ActionsUndone),
    "actions-redone": Topic(e.ActionsRedone),
    "table-created": Topic(t.TableCreated),
    "links-issued": Topic(access.LinksIssued),
    "seat-claimed": Topic(access.SeatClaimed),
    "seats-acknowledged": Topic(access.SeatsAcknowledged),
    "seat-requested": Topic(access.SeatRequested),
    "seat-request-answered": Topic(access.SeatRequestAnswered),
    "seat-released": Topic(access.SeatReleased),
    "seat-dice-chosen": Topic(access.SeatDiceChosen),
    "encounter-added": Topic(t.EncounterAdded),
    "encounter-progressed": Topic(t.EncounterProgressed),
    "encounter-renamed": Topic(t.EncounterRenamed),
    "encounter-deleted": Topic(t.EncounterDeleted),
    "table-restored": Topic(t.TableRestored),
    "encounter-archived": Topic(t.EncounterArchived),
    "character-stored": Topic(party.CharacterStored, (_whole_character,)),
    "character-retired": Topic(party.CharacterRetired),
    "encounter-applied": Topic(party.EncounterApplied),
    "edition-chosen": Topic(t.EditionChosen),
    "encounter-shown": Topic(t.EncounterShown),
    "picture-stored": Topic(t.PictureStored),
    "picture-added": Topic(t.PictureAdded),
    "backdrop-chosen": Topic(t.BackdropChosen),
    "proposal-made": Topic(proposals.ProposalMade),
    "proposal-answered": Topic(proposals.ProposalAnswered),
    "definition-saved": Topic(definitions.DefinitionSaved),
    "definition-deleted": Topic(definitions.DefinitionDeleted),
    "definition-restored": Topic(definitions.DefinitionRestored),
    "entry-saved": Topic(library.EntrySaved, (_with_prose_unread,)),
    "entry-imported": Topic(library.EntryImported, (_with_prose_unread,)),
    "entry-deleted": Topic(library.EntryDeleted),
    "entry-restored": Topic(library.EntryRestored),
    "file-downloaded": Topic(library.FileDownloaded),
}


def is_known(name: str, version: int) -> bool:
    """Any other event is from a newer release."""
    return name in TOPICS and version <= TOPICS[name].version
