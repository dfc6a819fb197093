"""Check the addresses that the operator gives: the salon's own, its studio's, its proxy's and its mail's."""

import re
from contextlib import suppress
from ipaddress import ip_network
from urllib.parse import SplitResult, quote, urlsplit

from sable.document.refusal import Refusal, shown


def public_url(given: str) -> str:
    """The salon's address as it goes into links, with no slash at the end."""
    parts = _split(given, "http", "https")
    if not parts or re.search(r"[?#]|//.*//", given.rstrip("/")) or "@" in parts.netloc:
        raise Refusal(
            f"--url is {without_login(given)}; use an address like https://example.org or "
            "https://example.org/salon, with no login, ? or #."
        )
    return f"{parts.scheme}://{parts.netloc}{quote(parts.path.rstrip('/'), safe='/%')}"


def check_studio_url(given: str) -> None:
    if not _split(given, "http", "https"):
        raise Refusal(f"SABLE_STUDIO_URL is {shown(given)}; use an address like https://example.org/studio/.")


def check_proxy(given: str) -> None:
    """Refuse a host's name, which the server would never match, so that all visitors would count as one."""
    try:
        for each in [] if given == "*" else given.split(","):
            ip_network(each.strip())
    except ValueError:
        raise Refusal(
            f"--proxy is {shown(given)}; use an IP address like 127.0.0.1, a network like 10.0.0.0/8, "
            "or several with commas between."
        ) from None


def mail_server(given: str) -> SplitResult:
    parts = _split(given, "smtp", "smtps")
    if not parts or "@" in parts.path + parts.query + parts.fragment:
        raise Refusal(
            f"--smtp is {without_login(given)}; use smtp://host:port or smtps://user:password@host. "
            "In a password, write / as %2F, ? as %3F, # as %23 and % as %25."
        )
    return parts


def _split(url: str, *schemes: str) -> SplitResult | None:
    """The parts of a URL, or None unless it has one of the schemes and a host and a port that could exist."""
    with suppress(ValueError):
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna")
        readable = (parts.netloc.rpartition("@")[2] + parts.path).isprintable()
        if parts.scheme in schemes and re.fullmatch(rb"[\w.:-]+", host) and parts.port != 0 and readable:
            return parts
    return None


def without_login(url: str) -> str:
    """A URL as a refusal shows it, without what may be a password."""
    return shown(re.sub(r"(?s)^(\w+://)?.*@", r"\1...@", url))
