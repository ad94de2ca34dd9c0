from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User

from campaigns.models import Campaign, rule_set_choices
from rules.rule_set import RuleSet
from rules.rule_sets import RULE_SETS, USUAL

PASSWORD_HELP = "At least 8 characters. A few unrelated words make a good one."
USERNAME_HELP = "Letters, digits and @ . + - _, with no spaces"
TAKEN = "That username is taken."


def user_named(name: str) -> User | None:
    """Names match in any letter case; if the command line made two that differ only so, the exact one wins."""
    return User.objects.filter(username=name).first() or User.objects.filter(username__iexact=name).first()


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That username and password don't match.",
    }

    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        user = user_named(name)
        return user.username if user else name


class SignUpForm(auth_forms.BaseUserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth_forms.UsernameField}
        labels = {"email": "E-mail (optional)"}
        help_texts = {"username": USERNAME_HELP, "email": "Used only to reset your password."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["password1"], self.fields["password2"])
        # The browser checks it first, since a refusal from the server costs both passwords.
        self.fields["username"].widget.attrs |= {"pattern": r"\s*[\p{L}\p{N}_@.+\-]+\s*", "title": USERNAME_HELP}
        if not settings.EMAIL_ENABLED:
            del self.fields["email"]

    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        if user_named(name) not in (None, self.instance):
            raise forms.ValidationError(TAKEN, code="taken")
        return name


class NewPasswordForm(auth_forms.SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["new_password1"], self.fields["new_password2"])


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    pass


def _reword(password: forms.Field, again: forms.Field) -> None:
    password.help_text = PASSWORD_HELP
    again.label, again.help_text = f"{password.label} again", ""


class EmailForm(forms.Form):
    email = forms.EmailField(label="E-mail", required=False, max_length=254)


class TokenForm(forms.Form):
    name = forms.CharField(
        label="What is it for?", max_length=100, widget=forms.TextInput({"placeholder": "Discord bot"})
    )


class CampaignNameForm(forms.Form):
    name = forms.CharField(max_length=200, widget=forms.TextInput({"pattern": r".*\S.*", "autocomplete": "off"}))


class NewCampaignForm(CampaignNameForm):
    rules = forms.ChoiceField(choices=rule_set_choices, initial=USUAL.name)

    def rule_sets(self) -> list[RuleSet]:
        return list(RULE_SETS.values())


class AddGmForm(forms.Form):
    username = auth_forms.UsernameField(label="Add a co-GM by username", max_length=150)

    def clean_username(self) -> User:
        name = self.cleaned_data["username"]
        user = user_named(name)
        if not user:
            raise forms.ValidationError(f"Nobody here is called {name}. Send them an invitation link instead.")
        return user


class DeleteCampaignForm(forms.Form):
    confirm = forms.CharField(
        label="Type the campaign's name to confirm", widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign

    def clean_confirm(self) -> None:
        if self.cleaned_data["confirm"].casefold().split() != self.campaign.name.casefold().split():
            raise forms.ValidationError(f"That isn't “{self.campaign.name}”, so nothing was deleted.")
