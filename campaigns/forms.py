from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User

from campaigns.models import Campaign
from rules.values.unseen import without_marks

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
        if user:
            return user.username
        return name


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
    keep_tokens = forms.BooleanField(
        label="Keep my API tokens working",
        required=False,
        help_text="Leave this off if someone else may have known the old password.",
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if not user.api_tokens.exists():
            del self.fields["keep_tokens"]


def _reword(password: forms.Field, again: forms.Field) -> None:
    password.help_text = PASSWORD_HELP
    again.label, again.help_text = f"{password.label} again", ""


class EmailForm(forms.Form):
    """It asks for the password, since whoever sets the address can reset that password later."""

    email = forms.EmailField(label="E-mail", required=False, max_length=254)
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, initial={"email": user.email})
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That isn't your password.")


class SeenTextField(forms.CharField):
    """Drops invisible marks, which can reverse a line or make twins of a name."""

    def to_python(self, value: Any) -> str | None:
        if isinstance(value, str):
            value = without_marks(value)
        return super().to_python(value)


class TokenForm(forms.Form):
    name = SeenTextField(
        label="What is it for?", max_length=100, widget=forms.TextInput({"placeholder": "Discord bot"})
    )


class CampaignNameForm(forms.Form):
    name = SeenTextField(max_length=200, widget=forms.TextInput({"pattern": r".*\S.*", "autocomplete": "off"}))


class AddGmForm(forms.Form):
    username = auth_forms.UsernameField(label="Add a co-GM by username", max_length=150)

    def clean_username(self) -> User:
        name = self.cleaned_data["username"]
        user = user_named(name)
        if not user:
            raise forms.ValidationError(f"Nobody here is called {name}. Send them an invitation link instead.")
        return user


class DeleteCampaignForm(forms.Form):
    confirm = SeenTextField(
        label="Type the campaign's name to confirm", widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign

    def clean_confirm(self) -> None:
        name = without_marks(self.campaign.name)
        if self.cleaned_data["confirm"].casefold().split() != name.casefold().split():
            raise forms.ValidationError(f"That isn't “{self.campaign.name}”, so nothing was deleted.")
