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
        ("Wr\u200den", "u200d"),
        ("<b>Wren</b>", "'<'"),
        ("W", "too short"),
    ],
)
def test_a_name_is_refused_with_the_reason(name, reason):
    with pytest.raises(Refusal, match=reason):
        signature(name)


@pytest.mark.parametrize(
    "name",
    [
        "Philippa Bellamy",
        "Metamora",
        "O’Hare-Lind",
        "J. Mirren",
        "青山一",
        "Ирис",
        "नीलिमा",
        "मी",
        "علی\u200cرضا",
    ],
)
def test_an_ordinary_name_is_kept_as_it_is_written(name):
    assert signature(f"  {name} ")[0] == name


@pytest.mark.parametrize("pair", ["कमल कोमल", "राम रमा", "มานะ มานีะ", "ปูน ปุน", "かき かぎ", "மலர் மாலர்"])
def test_a_vowel_sign_or_a_voicing_mark_makes_another_name(pair):
    first, second = pair.split()
    assert signature(first)[1] != signature(second)[1]


@pytest.mark.parametrize(
    "pair",
    [
        "Zoë ZOE",
        "Wren Wren\u093e",
        "कमल कमल\ufe00",
        "कमल कम\u200dल",
        "حسن حَسَن",
        "かぎ かき\u3099",
        "Ίρις ιρις",
    ],
)
def test_an_accent_or_an_unseen_character_does_not(pair):
    first, second = pair.split()
    assert signature(first)[1] == signature(second)[1]
