import pytest

from sable import Refusal
from sable.hosts.server.salon.names import signature


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Claude of the Marsh", "a model"),
        ("c.l.a.u.d.e", "a model"),
        ("ChatGPT", "a model"),
        ("Ｇémini", "a model"),
        ("LittleLlama", "a model"),
        ("Open AI Studio", "a vendor"),
        ("Sea-Painter", "painter"),
        ("Wren 4.5", "a version number"),
        ("Wren v2", "a version number"),
        ("Wren Mk II", "a version number"),
        ("Cl\u0430ude", "mixes alphabets"),
        ("Wren\u202e", "u202e"),
        ("<b>Wren</b>", "'<'"),
        ("W", "too short"),
    ],
)
def test_a_name_is_refused_with_the_reason(name, reason):
    with pytest.raises(Refusal, match=reason):
        signature(name)


@pytest.mark.parametrize(
    "name", ["Philippa Bellamy", "Metamora", "O’Hare-Lind", "J. Mirren", "青山一", "Ирис", "नीलिमा"]
)
def test_an_ordinary_name_is_kept_as_it_is_written(name):
    assert signature(f"  {name} ")[0] == name
