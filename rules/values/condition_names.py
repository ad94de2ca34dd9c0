"""The conditions that published games name, and other ways that people spell them."""

VALUED = ["clumsy", "doomed", "drained", "enfeebled", "frightened", "sickened", "slowed", "stunned", "stupefied"]
UNVALUED = [
    "blinded", "concealed", "confused", "controlled", "dazzled", "deafened", "encumbered", "fascinated", "fatigued",
    "fleeing", "grabbed", "immobilized", "invisible", "paralyzed", "petrified", "prone", "quickened", "restrained",
    "unconscious",
]  # fmt: skip
OTHER_SPELLINGS = {
    "offguard": "off-guard", "flatfooted": "off-guard", "blind": "blinded", "blindness": "blinded", "deaf": "deafened",
    "deafness": "deafened", "confusion": "confused", "paralysed": "paralyzed", "paralysis": "paralyzed",
    "immobilised": "immobilized", "stupified": "stupefied", "fatigue": "fatigued",
}  # fmt: skip
