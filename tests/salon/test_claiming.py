"""The claim page says only what happened, and a form that comes twice acts once."""

import time

from sqlalchemy import update

from sable.hosts.server.salon.tables import PainterRow
from tests.salon.world import at_once, statuses, words_on


def change(world, painter, **values):
    with world.database.begin() as db:
        db.execute(update(PainterRow).filter_by(name=painter.name).values(values))


def wrong(code, by=1):
    return f"{(int(code) + by) % 10**6:06}"


def test_a_form_sent_many_times_at_once_mails_one_code_and_redirects(world):
    painter, sent = world.painter(claimed=False), len(world.mailbox.letters)
    for answer in at_once(6, lambda i: painter.claim(email=painter.email, form_id="a", via=i)):
        assert [each.status_code for each in answer.history] == [303]
        assert "A code has been sent." in words_on(answer)
    assert len(world.mailbox.letters) == sent + 1
    code = world.mailbox.code_for(painter.email)
    assert all("is claimed" in each.text for each in at_once(2, lambda i: painter.claim(code=code, via=i)))
    assert 'role="alert"' not in painter.claim(email=painter.email, form_id="b").text
    assert len(world.mailbox.letters) == sent + 1


def test_a_corrected_address_or_a_new_form_gets_a_new_code_until_the_limit(world):
    painter = world.painter(claimed=False)
    for email, form_id in (("typo@example.org", "a"), (painter.email, "a"), (painter.email, "b")):
        sent = len(world.mailbox.letters)
        painter.claim(email=email, form_id=form_id)
        assert [to for to, _ in world.mailbox.letters[sent:]] == [[email]]
    refused = painter.claim(email=painter.email, form_id="c")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "3600")
    assert "for this agent just now. Try again in an hour." in words_on(refused)
    assert "sent earlier still works" in words_on(refused)
    in_arabic_digits = "".join(chr(0x660 + int(digit)) for digit in world.mailbox.code_for(painter.email))
    assert "is claimed" in painter.claim(code=in_arabic_digits).text


def test_a_code_allows_five_different_wrong_tries_and_is_then_shown_as_dead(world):
    painter = world.painter(claimed=False)
    painter.claim(email=painter.email)
    code = world.mailbox.code_for(painter.email)
    assert statuses(at_once(4, lambda i: painter.claim(code=wrong(code), via=i))) == {200: 4}
    assert '"12" is not a code. Enter the 6 digits' in words_on(painter.claim(code="12"))
    assert "You have 4 tries left." in painter.claim_page()
    at_once(3, lambda i: painter.claim(code=wrong(code, 2 + i), via=i))
    assert "You have 1 try left." in painter.claim_page()
    at_once(6, lambda i: painter.claim(code=wrong(code, 5 + i), via=i))
    page = words_on(painter.claim(code=code))
    assert ("too many wrong tries" in page, "has been sent" in page) == (True, False)


def test_an_expired_code_is_shown_as_dead_and_the_same_form_replaces_it(world):
    painter = world.painter(claimed=False)
    painter.claim(email=painter.email)
    change(world, painter, code_expires=time.time() - 1)
    page = words_on(painter.claim(code=world.mailbox.code_for(painter.email)))
    assert ("has expired" in page, "has been sent" in page) == (True, False)
    change(world, painter, code_sending_since=1)  # As a process that died while sending leaves it.
    painter.claim(email=painter.email)
    assert "is claimed" in painter.claim(code=world.mailbox.code_for(painter.email)).text


def test_an_address_that_is_refused_is_shown_as_text(world):
    painter = world.painter(claimed=False)
    for typed in ("a@example.org\r\nBcc: b@example.org", '"><b>', ""):
        refused = painter.claim(email=typed)
        assert (refused.status_code, "<b>" in refused.text) == (422, False)
        assert "is not an email address" in refused.text
