"""Reset mail, through a real SMTP server on loopback."""

import re
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.contrib.auth import get_user
from django.urls import reverse

from tests.factories import UserFactory
from tests.servers import free_port

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data"),
]

NEW_PASSWORD = "comfrey root poultice"


class Mailbox:
    def __init__(self):
        self.mail, self.answer = [], "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mail.append(envelope)
        return self.answer


@pytest.fixture
def mailbox(settings):
    def let_in(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == b"leech", handled=False)

    UserFactory(username="wrén", email="wren@example.org")
    settings.EMAIL_ENABLED, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "book", "leech"
    mailbox = Mailbox()
    options = {"authenticator": let_in, "auth_required": True, "auth_require_tls": False}
    server = Controller(mailbox, settings.EMAIL_HOST, settings.EMAIL_PORT, ready_timeout=30, **options)
    server.start()
    yield mailbox
    server.stop()


def ask(client, address="wren@example.org"):
    return client.post(reverse("password_reset"), {"email": address}, follow=True)


def test_the_mail_arrives_and_its_link_sets_the_password(client, mailbox):
    assert "on its way" in ask(client).text
    (envelope,) = mailbox.mail
    body = message_from_bytes(envelope.content, policy=policy.default).get_content()
    assert envelope.rcpt_tos == ["wren@example.org"] and "wrén" in body
    form = client.get(re.search(r"http://\S+", body)[0]).url
    client.post(form, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})
    assert get_user(client).check_password(NEW_PASSWORD)


def test_an_address_with_no_account_gets_the_same_answer_and_no_mail(client, mailbox):
    assert "on its way" in ask(client, "nobody@example.org").text
    assert mailbox.mail == []


@pytest.mark.parametrize("address", ["wren@example.org", "nobody@example.org"])
@pytest.mark.parametrize("setting", ["EMAIL_PORT", "EMAIL_HOST_PASSWORD", "EMAIL_USE_TLS"])
def test_a_mail_server_that_is_down_or_set_up_wrongly_is_reported(client, mailbox, settings, caplog, setting, address):
    setattr(settings, setting, {"EMAIL_PORT": free_port(), "EMAIL_HOST_PASSWORD": "wrong"}.get(setting, True))
    response = ask(client, address)
    assert (response.status_code, "on its way" in response.text) == (503, False)
    assert "could not be sent" in response.text and f'value="{address}"' in response.text
    assert "LEECHBOOK_EMAIL_URL failed" in caplog.text


def test_a_mail_that_the_server_refuses_is_reported(client, mailbox):
    mailbox.answer = "552 Mailbox full"
    page = ask(client).text
    assert "could not be sent" in page and "on its way" not in page
