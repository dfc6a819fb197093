"""The page's types for the worker's protocol are those that Python declares, so tsc checks both ends."""

from tooling.protocol_types import PATH, declarations


def test_the_types_are_up_to_date():
    assert PATH.read_text("utf-8") == declarations(), "run `python -m tooling.protocol_types`"
