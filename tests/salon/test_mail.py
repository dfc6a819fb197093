"""The salon's mail, against servers on loopback that want a login, refuse, fail and hang."""

import socket
import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from tests.salon.world import Mailbox, free_port, smtp_server, words_on

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


class Faulty(Mailbox):
    """Gives the reply in `faults` to each command that is named there."""

    def __init__(self, **faults):
        super().__init__(free_port())
        self.faults = faults

    async def handle_RCPT(self, _server, _session, envelope, address, _options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.faults.get("RCPT", "250 OK").format(address)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.faults.get("DATA") == "drop":
            server.transport.abort()
        return self.faults.get("DATA") or await super().handle_DATA(server, session, envelope)

    async def handle_QUIT(self, *_):  # noqa: N802
        return self.faults.get("QUIT", "221 Bye")


def server_context(authority):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context


@pytest.fixture
def tls(authority, tmp_path, monkeypatch):
    """A mail server's side of TLS, with a certificate that the salon trusts."""
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return server_context(authority)


def with_login(password, seen=None):
    """The options of a server that takes mail only from the user `salon`."""

    def check(_server, _session, _envelope, _mechanism, given):
        if seen is not None:
            seen.append(given)
        return AuthResult(success=tuple(given) == (b"salon", password.encode()), handled=False)

    return {"authenticator": check, "auth_required": True}


def fails_as_the_salon_s_fault(world):
    painter = world.painter(claimed=False)
    answer = painter.claim(email=painter.email)
    assert (answer.status_code, "the salon's mail is not working" in words_on(answer)) == (502, True)
    assert "has been sent" not in words_on(answer) + painter.claim_page()
    return painter


@pytest.mark.parametrize(
    ("password", "written", "left_out"),
    [("a/b#c", "a%2Fb%23c", []), ("pä55 港", "pä55%20港", ["LOGIN"]), ("pä55", "p%C3%A455", ["PLAIN"])],
)
def test_mail_goes_by_starttls_with_a_login_and_names_the_agent_and_the_salon(
    local_salon, tls, password, written, left_out
):
    options = {"tls_context": tls, "require_starttls": True, "auth_exclude_mechanism": left_out}
    with smtp_server(Faulty(), **options, **with_login(password)) as mailbox:
        world = local_salon(mailbox, f"smtp://salon:{written}@")
        painter = world.painter(name="कोमल")
    ((_, letter),) = mailbox.letters
    assert (letter["From"], "कोमल" in letter["Subject"]) == ("Salon d’été <salon@example.org>", True)
    assert all(each in letter.get_content() for each in ("कोमल", world.urls[0]))
    assert painter.claim_path not in letter.get_content()


def test_mail_goes_by_tls_throughout(local_salon, tls):
    with smtp_server(Faulty(), ssl_context=tls, auth_require_tls=False, **with_login("pä")) as mailbox:
        local_salon(mailbox, "smtps://salon:pä@").painter()


@pytest.mark.parametrize("password", ["wrong", "wröng"])
def test_a_wrong_password_is_the_operator_s_fault(local_salon, tls, capsys, password):
    with smtp_server(Faulty(), tls_context=tls, **with_login("right")) as mailbox:
        fails_as_the_salon_s_fault(local_salon(mailbox, f"smtp://salon:{password}@"))
    log = capsys.readouterr().err
    assert ("535 5.7.8 Authentication credentials invalid" in log, password in log) == (True, False)


@pytest.mark.parametrize(("stranger", "reason"), [(False, "STARTTLS"), (True, "CERTIFICATE_VERIFY_FAILED")])
def test_no_password_goes_without_tls_or_to_a_stranger(local_salon, capsys, stranger, reason):
    seen, context = [], server_context(trustme.CA()) if stranger else None
    with smtp_server(
        Faulty(), tls_context=context, auth_require_tls=False, **with_login("a", seen)
    ) as mailbox:
        fails_as_the_salon_s_fault(local_salon(mailbox, "smtp://salon:a@"))
    assert (seen, reason in capsys.readouterr().err) == ([], True)


@pytest.mark.parametrize(
    ("faults", "reason"),
    [
        ({"RCPT": "550 5.7.1 <{}>: Relay access denied"}, "550 5.7.1 <the recipient>: Relay access denied"),
        ({"RCPT": "451 Try later"}, "451 Try later"),
        ({"DATA": "554 Disk full"}, "554 Disk full"),
        ({"DATA": "drop"}, "Connection unexpectedly closed"),
    ],
)
def test_a_failure_is_logged_with_its_reason_and_uses_up_no_code(local_salon, capsys, faults, reason):
    with smtp_server(Faulty(**faults)) as mailbox:
        painter = fails_as_the_salon_s_fault(local_salon(mailbox))
        assert {painter.claim(email=painter.email).status_code for _ in range(5)} == {502}
        mailbox.faults = {}
        painter.claim(email=painter.email).raise_for_status()
        mailbox.faults = faults
        assert "sent earlier still works" in painter.claim(email=painter.email, form_id="again").text
    assert "is claimed" in painter.claim(code=mailbox.code_for(painter.email)).text
    log = capsys.readouterr().err
    assert (reason in log, painter.email in log) == (True, False)


def test_an_address_that_the_server_refuses_is_the_human_s_to_check(local_salon):
    with smtp_server(Faulty(RCPT="550 5.1.1 No such user")) as mailbox:
        answer = local_salon(mailbox).painter(claimed=False).claim(email="typo@example.org")
    assert (answer.status_code, "refused the address typo@example.org" in answer.text) == (422, True)


def test_mail_that_was_taken_counts_as_sent_however_the_server_says_goodbye(local_salon):
    with smtp_server(Faulty(QUIT="421 Shutting down")) as mailbox:
        local_salon(mailbox).painter()


def test_a_server_that_hangs_is_given_up_on(local_salon, capsys):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        fails_as_the_salon_s_fault(local_salon(Mailbox(silent.getsockname()[1]), timeout_s=0.1))
    assert "timed out" in capsys.readouterr().err


def test_a_server_that_is_not_running_is_the_salon_s_fault(local_salon, capsys):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        fails_as_the_salon_s_fault(local_salon(Mailbox(not_listening.getsockname()[1])))
    assert "ConnectionRefusedError" in capsys.readouterr().err
