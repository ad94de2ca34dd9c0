"""What templates/parts/portrait.html shows of a character."""

from dataclasses import dataclass

from django.urls import reverse

from rules.state import Character

TINTS = 6


@dataclass(frozen=True, slots=True)
class Face:
    """A portrait's address or, while `url` is empty, a monogram."""

    initial: str
    tint: int
    url: str = ""


def face_of(name: str, number: int, url: str = "") -> Face:
    initial = "?"
    for letter in name:
        if letter.isalnum():
            initial = letter.upper()
            break
    return Face(initial, number % TINTS, url)


def gms_face(campaign_id: int, character: Character, versions: dict[int, str]) -> Face:
    """`versions` is from `keeping.versions`, which a page asks once for all its rows."""
    if character.number not in versions:
        return face_of(character.name, character.number)
    address = reverse("portrait", args=[campaign_id, character.number])
    return face_of(character.name, character.number, f"{address}?v={versions[character.number]}")
