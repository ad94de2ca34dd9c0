import gzip
import random

import msgspec
import pytest

from campaigns.models import Campaign
from patients import engine
from patients.api import state as api_state
from patients.transfer.layout import VERSION
from patients.transfer.restoring import restore
from rules.refusal import Refusal
from tests.patients.transfer.games import document, exported

GONE = object()
TRIES = 60
BREATH = {"until": 0, "conditions": {}, "cases": [], "effects": [], "exposures": [], "cooldowns": []}


def refusal(user, data):
    before = Campaign.objects.count()
    with pytest.raises(Refusal) as caught:
        restore(user, data if isinstance(data, bytes) else msgspec.json.encode(data))
    assert (caught.value.code, Campaign.objects.count()) == ("invalid", before)
    return caught.value.message


def changed(export, path, value):
    copy = holder = msgspec.json.decode(msgspec.json.encode(export))
    for step in path[:-1]:
        holder = holder[step]
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return copy


def paths(value, path=()):
    if isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, step)
            yield from paths(part, (*path, step))


def test_a_file_that_is_no_export_is_refused_with_the_reason(user, campaign):
    whole = exported(campaign)
    for data in (b"", b"name,health", whole[: len(whole) // 2], whole[:-3], b"\xff\xfe{\0", b'{"a":' * 100_000):
        assert "cut short, or is not JSON" in refusal(user, data)
    for data in (b"[]", b"null", b'{"name": "Bram"}'):
        assert "not a Leechbook export" in refusal(user, data)
    assert "damaged" in refusal(user, whole.replace(b"Oda", b"\xffda", 1))
    assert "damaged" in refusal(user, whole.replace(b"Oda", rb"Od\u0000", 1))


def test_a_compressed_file_is_refused_if_it_is_broken_or_unpacks_past_the_limit(user, campaign, settings):
    whole = gzip.compress(exported(campaign))
    assert "cut short" in refusal(user, whole[:-5])
    assert "compressed file is damaged" in refusal(user, whole[:-8] + bytes(8))
    settings.RESTORE_LIMIT = settings.MEGABYTE
    with pytest.raises(Refusal, match="limit is 1 MB"):
        restore(user, gzip.compress(b" " * 2 * settings.MEGABYTE))
    assert "too many parts" in refusal(user, {"journal": [0] * 10_000})


def test_a_newer_export_is_refused_whatever_it_holds(user):
    assert "newer Leechbook" in refusal(user, {"format": "leechbook-campaign", "version": VERSION + 1, "worlds": []})


def test_damage_is_refused_with_its_place(user, campaign):
    export = document(campaign)
    sick = next(place for place, one in enumerate(export["characters"]) if one["cases"])
    mira, oda, patient = ("characters", 0), ("characters", 1), ("characters", sick)
    ailment = ("library", "ailments", next(iter(export["library"]["ailments"])))
    last = ("journal", len(export["journal"]) - 1)
    for path, value, reason in [
        (("version",), "1", "Its version"),
        (("journal",), GONE, "missing required field `journal`"),
        (("journal",), [], "Entries are missing"),
        (("journal", 9), GONE, "journal, entry"),
        (("campaign", "name"), " ", "Its name is blank"),
        (("campaign", "rules"), "chess", "no rule set called 'chess'"),
        (("library", "spells"), {}, "no shelf called 'spells'"),
        (("campaign", "time"), -1, "campaign: time: Input should be greater than or equal to 0"),
        (("campaign", "time"), 10**9, "timers is in the past"),
        (("campaign", "next_number"), 3, "has not given out"),
        (("campaign", "settings", "hit_on"), 7, "A d6 can't show 7"),
        ((*ailment, "mortality"), 13, "mortality"),
        ((*ailment, "mortality"), "3", "mortality"),
        ((*mira, "physical"), 10**6, "entry 1: physical: Input should be less than or equal to 99"),
        ((*mira, "npc"), 0, "npc: Input should be a valid boolean"),
        ((*mira, "luck"), 1, "luck"),
        ((*mira, "name"), "ODA", "Two characters"),
        ((*mira, "wound_damage"), 31, "Mira: Their damage is more than their health"),
        ((*mira, "status"), "dead", "status doesn't fit"),
        ((*mira, "treatment", "patients"), [999], "patient who is not in the campaign"),
        ((*mira, "treatment", "action"), "stabilize", "takes no time"),
        ((*mira, "treatment", "bonus"), 10**6, "treatment.bonus"),
        ((*oda, "orders", 0, "action"), "lore", "can't be a standing order"),
        ((*oda, "bleeds"), [{"damage": "lots", "due": 10**6}], "no amount of damage"),
        ((*patient, "cases", 0, "ailment"), 999, "library lacks"),
        ((*oda, "last_breath"), BREATH | {"bleeds": [{"damage": "lots", "due": 0}]}, "no amount of damage"),
        ((*patient, "max_health"), 99, "undo data"),
        (("journal", 0, "continues"), True, "continues no command"),
        (("journal", 0, "command"), {"do": "fly"}, "no command called 'fly'"),
        (("journal", 0, "preview"), [5], "preview"),
        ((*last, "events", 0, "kind"), "personal", "event 1"),
        ((*last, "events", 0, "time"), 0, "outside its entry"),
        ((*last, "changes", "campaign", 0, "time"), 5, "doesn't fit"),
        ((*last, "changes", "campaign"), [{"head": 1}, {"head": 2}], "doesn't fit"),
        ((*last, "changes", "characters"), {}, "timer"),
        ((*last, "changes", "ailments"), {"1": [None, None]}, "doesn't fit"),
    ]:
        assert reason in refusal(user, changed(export, path, value)), path


@pytest.mark.once
def test_any_one_wrong_value_is_refused_or_harmless(user, gm_client, campaign):
    export, chance = document(campaign), random.Random(1)
    by_field = {tuple(step for step in path if str(step).isidentifier()): path for path in paths(export)}
    values = [GONE, None, True, -1, 0, 1, 7, 10**6, 10**14, 2**63, 1.5, "", "x", [], [3], {}, {"x": 1}]
    for _ in range(TRIES):
        path, value = chance.choice(list(by_field.values())), chance.choice(values)
        try:
            copy = restore(user, msgspec.json.encode(changed(export, path, value)))
        except Refusal as refused:
            assert refused.code == "invalid"
        else:
            assert use(gm_client, copy) == 0, (path, value)


def use(client, campaign):
    """Opens its pages, plays on and undoes to the start. Gives the head that is left."""
    pages = ["", "journal/", "journal.csv", "groups/", "groups/group?name=Villager"]
    for one in engine.load(campaign).cast.party():
        pages += [f"characters/{one.number}/cases/{case.number}" for case in (*one.cases, *one.past_cases)]
        pages.append(f"characters/{one.number}")
    assert {client.get(f"/c/{campaign.pk}/{page}").status_code for page in pages} == {200}
    outcome = engine.run(campaign.pk, {"do": "advance", "by": "1 day", "through": True}, everyone=True)
    assert api_state.state(outcome.game, 0)["characters"]
    while outcome.campaign.head:
        outcome = engine.run(campaign.pk, {"do": "undo"})
    return outcome.campaign.head
