"""Send the mail that carries a claim's code."""

import os
import re
import smtplib
import ssl
import sys
from base64 import b64encode
from contextlib import closing, suppress
from email.message import EmailMessage
from email.utils import formataddr, formatdate, make_msgid, parseaddr
from urllib.parse import SplitResult, unquote_to_bytes

from sable.document.refusal import Refusal, shown
from sable.hosts.server.salon import addresses
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.names import one_line

_TIMEOUT_S = 15


class Mailer:
    """Sends mail through the SMTP server at `url`. With no URL, it prints the mail for the operator."""

    def __init__(self, url: str | None, sender: str) -> None:
        self.server = addresses.mail_server(url) if url else None
        self.timeout_s: float = _TIMEOUT_S
        """How long the server may take over each step of sending."""
        name, address = parseaddr(sender)
        if not (sender.isprintable() and re.fullmatch(r"[\w.+=-]+@[\w.-]+", address, re.ASCII)):
            raise Refusal(
                f"--mail-from is {shown(sender)}; use salon@example.org or The Salon <salon@example.org>."
            )
        self._sender, self._domain = formataddr((name, address)), address.partition("@")[2]

    def send(self, to: str, subject: str, text: str) -> None:
        """Hand the mail to the server. A failure is logged for the operator, and refused for the human."""
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = self._sender, to, subject
        message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=self._domain)
        message.set_content(text, cte="quoted-printable")  # Not every server takes 8-bit text.
        try:
            if self.server:
                _deliver(self.server, message, self.timeout_s)
            else:
                print(f"\nMail for {to}: {subject}\n{text}\n", flush=True)
        except OSError as error:
            reason = re.sub(re.escape(to), "the recipient", _reason(error), flags=re.IGNORECASE)
            print(f"Mail could not be sent: {reason}", file=sys.stderr, flush=True)
            if _blames_the_recipient(error):
                raise Refusal(
                    f"No code was sent, because the mail server refused the address {to}. "
                    "Check its spelling, or use another."
                ) from None
            raise HttpError(
                502,
                "The code could not be sent, because the salon's mail is not working. "
                "Try again later, or tell the salon's operator.",
            ) from None


def _deliver(server: SplitResult, message: EmailMessage, timeout_s: float) -> None:
    tls, host, port = ssl.create_default_context(), server.hostname or "", server.port or 0
    with closing(
        smtplib.SMTP_SSL(host, port, timeout=timeout_s, context=tls)
        if server.scheme == "smtps"
        else smtplib.SMTP(host, port, timeout=timeout_s)
    ) as smtp:
        smtp.ehlo_or_helo_if_needed()
        if server.scheme == "smtp" and (server.username or smtp.has_extn("starttls")):
            smtp.starttls(context=tls)  # This fails, rather than send a password in the clear.
            smtp.ehlo()
        if server.username:
            user, password = (
                unquote_to_bytes(os.fsencode(each)) for each in (server.username, server.password or "")
            )
            _log_in(smtp, user, password)
        smtp.send_message(message)
        with suppress(OSError):  # The server has taken the mail, however it says goodbye.
            smtp.quit()


def _log_in(smtp: smtplib.SMTP, user: bytes, password: bytes) -> None:
    """Log in by smtplib, or by hand if the name or the password is not ASCII, which smtplib cannot send."""
    if (user + password).isascii():
        smtp.login(user.decode(), password.decode())
        return
    plain = "PLAIN" in smtp.esmtp_features.get("auth", "").upper().split()
    code, reply = smtp.docmd("AUTH", "PLAIN" if plain else "LOGIN")
    for answer in [b"\0" + user + b"\0" + password] if plain else [user, password]:
        if code == 334:
            code, reply = smtp.docmd(b64encode(answer).decode())
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _reason(error: OSError) -> str:
    """One line for the log, with the server's own words if it gave any."""
    reply: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        ((code, reply),) = error.recipients.values()
    elif isinstance(error, smtplib.SMTPResponseException):
        code, reply = error.smtp_code, error.smtp_error
    else:
        return one_line(f"{type(error).__name__}: {error}")
    words = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return one_line(f"{type(error).__name__}: {code} {words}")


def _blames_the_recipient(error: OSError) -> bool:
    """Whether the address is at fault. Servers also refuse one for want of a login, or of leave to relay."""
    if not isinstance(error, smtplib.SMTPRecipientsRefused):
        return False
    ((code, reply),) = error.recipients.values()
    return code in (501, 550, 551, 552, 553) and not re.search(
        rb"(?i)^5\.7\.|relay|sender|authenticat", reply
    )
