"""What a GM is asked when they start a campaign."""

from typing import Any

from django import forms
from django.contrib.auth.models import User

from campaigns.access import campaigns_of
from campaigns.forms import CampaignNameForm
from campaigns.models import rule_set_choices
from rules.rule_set import RuleSet
from rules.rule_sets import RULE_SETS, USUAL

# The first leaves the setting as it is: off, or as the earlier campaign had it (W3).
GRAVE_INJURIES = {
    "": "only when I give one",
    "falling": "when a hero falls",
    "falling_or_critical": "when a hero falls or takes a critical hit",
}


class NewCampaignForm(CampaignNameForm):
    rules = forms.ChoiceField(choices=rule_set_choices, initial=USUAL.name)
    grave_injuries = forms.ChoiceField(
        label="Grave injuries, such as a broken wrist, come", choices=list(GRAVE_INJURIES.items()), required=False
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        earlier = campaigns_of(user).order_by("-created")
        if earlier.exists():
            self.fields["earlier"] = forms.ModelChoiceField(
                earlier,
                label="Start with the library and house rules of",
                empty_label="No earlier campaign",
                required=False,
            )

    def rule_sets(self) -> list[RuleSet]:
        return list(RULE_SETS.values())
