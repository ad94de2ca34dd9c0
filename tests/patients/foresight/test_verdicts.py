import json

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

ROUND = {"duration": "1 round"}


@pytest.mark.parametrize(
    "dc, stages, verdict",
    [
        (30, [ROUND, {"conditions": {"petrified": 1}}], "Disabling. It can leave them Petrified."),
        (15, [ROUND | {"conditions": {"sickened": 2}}], "Hampering. It does no damage. It can leave them Sickened 2."),
        (15, [ROUND | {"text": "turns to glass"}], "Yours to judge."),
        (2, [*[ROUND] * 9, {"kills": True}], "Rarely deadly."),
        (2, [*[ROUND] * 9, ROUND | {"damage": "1d6"}], "Mild."),
        (15, [ROUND], "Harmless."),
    ],
)
def test_a_verdict_counts_more_than_health(gm_client, campaign, dc, stages, verdict):
    ailment = json.dumps({"kind": "poison", "dc": dc, "stages": stages})
    shown = gm_client.post(reverse("ailment-preview", args=[campaign.pk]), {"ailment": ailment}).text
    assert strip_tags(shown).strip().startswith(verdict)


@pytest.mark.parametrize(
    "effect, verdict",
    [
        ({"exhaustion": 1}, "Hampering. It does no damage. It can leave them Exhausted."),
        ({"conditions_if_failed_by_5": {"unconscious": 1}, "lasts": "1 hour"}, "Disabling."),
        ({"damage": "1d4"}, "Mild."),
        ({"damage": "15"}, "Painful."),
    ],
)
def test_a_verdict_on_a_hazard(gm_client, campaign, effect, verdict):
    ailment = json.dumps({"kind": "other", "dc": 12, "effect": effect})
    shown = gm_client.post(reverse("ailment-preview", args=[campaign.pk]), {"ailment": ailment}).text
    assert strip_tags(shown).strip().startswith(verdict)


def test_a_course_too_long_to_follow_gives_no_figure_of_0(gm_client, campaign):
    ailment = json.dumps({"kind": "poison", "dc": 40, "stages": [ROUND]})
    shown = gm_client.post(reverse("ailment-preview", args=[campaign.pk]), {"ailment": ailment}).text
    assert "unknown" in shown and "0% or more" not in shown
