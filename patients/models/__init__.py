from patients.models.characters import Case, Character, Cooldown, Exposure, Treatment
from patients.models.journal import Entry, Note, Record, Searchable, SeenCommand, Waiting
from patients.models.players import HeldView, PlayerLink, PlayerRequest
from patients.models.portraits import Portrait

__all__ = [
    "Case",
    "Character",
    "Cooldown",
    "Entry",
    "Exposure",
    "HeldView",
    "Note",
    "PlayerLink",
    "PlayerRequest",
    "Portrait",
    "Record",
    "Searchable",
    "SeenCommand",
    "Treatment",
    "Waiting",
]
