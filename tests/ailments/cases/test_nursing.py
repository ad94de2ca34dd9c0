"""An idle standing order says why."""

import pytest

FEVER = {
    **{"name": "Fever", "kind": "disease", "mortality": 9, "transmission": 0, "difficulty": 0},
    **{"interval": "1 day", "max_intervals": 20},
}


@pytest.fixture
def nursed(campaign, read, do):
    """Mira nurses a ward where one has this kind of fever. Gives a way to read her orders."""

    def begin(**fever):
        do("add_ailment", **FEVER | fever)
        do("add_crowd", name="Ward", count=2, max_health=200)
        do("infect", patient="Ward 1", ailment="Fever")
        do("nurse", group="Ward", healers=["Mira"])
        page = f"/c/{campaign.pk}/groups/group"
        return lambda: read(page, name="Ward").partition("Standing orders The rule")[2].partition("Stop nursing")[0]

    return begin


def test_a_missing_thing_is_named_until_the_healer_has_it(nursed, do):
    orders = nursed(needs="silver")
    assert "Cure · 0 of 12 today No treatment works without silver." in orders()
    do("edit_character", name="Mira", equipment=["healers_tools", "silver"])
    assert "Cure · 0 of 12 today Starts when the clock moves." in orders()
    do("advance", by="1 minute")
    assert "Cure · 1 of 12 today Waits to try again." in orders()


@pytest.mark.parametrize(
    "fever, reason",
    [
        ({"curable": False}, "Cure · 0 of 12 today Fever has no cure"),
        ({"onset": "2 days"}, "Mira Waits for a case to show. Diagnose"),
        ({"difficulty": 12}, "Cure · 0 of 12 today Waits for a diagnosis."),
    ],
)
def test_the_ailment_gives_a_reason(nursed, fever, reason):
    assert reason in nursed(**fever)()


@pytest.mark.parametrize(
    "command, fields, reason",
    [
        ("bench", {"patient": "Mira"}, "Mira Mira is benched. Diagnose"),
        ("damage", {"patient": "Mira", "amount": 60}, "Mira Mira is dying and can't act. Diagnose"),
        ("end_case", {"patient": "Ward 1", "ailment": "Fever"}, "Mira Nobody here is sick. Diagnose"),
        ("add_order", {"healer": "Mira", "group": "Ward", "action": "cure", "per_day": 1}, "Goes on tomorrow."),
    ],
)
def test_a_later_change_gives_a_reason(nursed, do, command, fields, reason):
    orders = nursed()
    do(command, **fields)
    assert reason in orders()
