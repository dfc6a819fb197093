"""Send the mail that carries a claim's code."""

import smtplib
import ssl
import sys
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import unquote, urlsplit

from sable.document.refusal import Refusal
from sable.hosts.server.salon.http_error import HttpError

_TIMEOUT_S = 15


class Mailer:
    """Sends mail through the SMTP server at `url`. With no URL, it prints the mail for the operator."""

    def __init__(self, url: str | None, sender: str) -> None:
        self.server, self._sender = urlsplit(url) if url else None, sender
        try:
            if self.server and not (self.server.scheme in ("smtp", "smtps") and self.server.hostname):
                raise ValueError
            self._port = (self.server and self.server.port) or 0
        except ValueError:
            raise Refusal(
                "--smtp is not a mail server; use smtp://host:port or smtps://user:password@host."
            ) from None

    def send(self, to: str, subject: str, text: str) -> None:
        if not (server := self.server):
            print(f"\nMail for {to}: {subject}\n{text}\n", flush=True)
            return
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = self._sender, to, subject
        message["Date"] = formatdate()
        message["Message-ID"] = make_msgid(domain=self._sender.rpartition("@")[2].strip(">"))
        message.set_content(text)
        tls, host = ssl.create_default_context(), server.hostname or ""
        try:
            with (
                smtplib.SMTP_SSL(host, self._port, timeout=_TIMEOUT_S, context=tls)
                if server.scheme == "smtps"
                else smtplib.SMTP(host, self._port, timeout=_TIMEOUT_S)
            ) as smtp:
                smtp.ehlo()
                if server.scheme == "smtp" and (server.username or smtp.has_extn("starttls")):
                    smtp.starttls(context=tls)  # This fails, rather than send a password in the clear.
                if server.username:
                    smtp.login(unquote(server.username), unquote(server.password or ""))
                smtp.send_message(message)
        except OSError as error:
            print(f"Mail could not be sent: {type(error).__name__}", file=sys.stderr, flush=True)
            raise HttpError(
                502, "The code could not be sent. Check the address, or tell the salon's operator."
            ) from None
