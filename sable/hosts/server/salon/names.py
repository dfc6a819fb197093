"""Check the name that a painter signs with, and clean other text that is shown in public."""

import re
import unicodedata

from sable.document.names import name_key
from sable.document.refusal import Refusal, shown

LONGEST = 40

_ANYWHERE = {
    "a model": "claude gpt gemini deepseek qwen mixtral copilot midjourney stablediffusion nemotron",
    "a vendor": "anthropic openai google deepmind microsoft nvidia alibaba huggingface bytedance mistral",
    "the word painter": "painter",
}
_AS_A_WORD = {
    "a model": "opus sonnet haiku llama gemma grok bard phi kimi glm codex dalle sora ernie llm",
    "a vendor": "meta xai amazon aws ibm baidu cohere moonshot perplexity",
}
"""Terms refused only as whole words, because ordinary names such as Bellamy and Philippa contain them."""
_LOOK_ALIKE = {"LATIN", "CYRILLIC", "GREEK"}
_OPTIONAL_MARKS = _LOOK_ALIKE | {"ARABIC", "HEBREW"}
"""The scripts in which a name is the same name without its accents or points."""
_KANA_VOICING = "\u3099\u309a"
_JOINERS = "\u200c\u200d"


def signature(given: str) -> tuple[str, str]:
    """Check a name. Give it as it is to be shown, and as the plain name that must be unique."""
    name = " ".join(unicodedata.normalize("NFKC", given).split())
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if unicodedata.category(c)[0] != "M")
    words = [word.casefold() for word in re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare))]
    if why := _forbidden_term(words) or _spelling_fault(name, words):
        raise Refusal(
            f"name is {shown(given)}, which {why}. Choose a name of your own to sign with, of 2 to {LONGEST} "
            "letters, spaces, hyphens, apostrophes and full stops."
        )
    return name, plain_name(name)


def plain_name(name: str) -> str:
    """A name without its case, accents, spaces and punctuation. Vowel signs are letters, and stay.

    The database stores these, so a change here needs a migration.
    """
    kept, script = [], ""
    for c in unicodedata.normalize("NFKD", name):
        if unicodedata.category(c)[0] == "L":
            kept.append(c)
            script = _script(c)
        elif unicodedata.category(c)[0] == "M" and _changes_the_letter(c, script):
            kept.append(c)
    return unicodedata.normalize("NFKD", name_key("".join(kept)))


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def _changes_the_letter(mark: str, script: str) -> bool:
    """Whether a combining mark makes another letter of one in `script`, as a vowel sign does."""
    if mark in _KANA_VOICING:
        return script in ("HIRAGANA", "KATAKANA")
    invisible = re.search("VARIATION|INHERENT", unicodedata.name(mark, ""))
    return _script(mark) == script and script not in _OPTIONAL_MARKS and not invisible


def _forbidden_term(words: list[str]) -> str | None:
    runs = {"".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, len(words) + 1)}
    for kind, terms in _ANYWHERE.items():
        for term in terms.split():
            if term in runs or any(term in word for word in words):
                return f"contains {kind}" + f" ({term})" * (term not in kind)
    for kind, terms in _AS_A_WORD.items():
        for term in terms.split():
            if term in runs:
                return f"contains {kind} ({term})"
    return None


def _spelling_fault(name: str, words: list[str]) -> str | None:
    has_digit = any(c.isnumeric() and not c.isalpha() for c in name)
    if has_digit or re.search(r"(?i)\b(v|mk|mark|version)\.? ?[ivx]+$", name):
        return "contains a version number"
    look_alike = {_script(c) for word in words for c in word} & _LOOK_ALIKE
    for c in name:
        is_letter = unicodedata.category(c)[0] in "LM" and "FILLER" not in unicodedata.name(c, "")
        if not (is_letter or c in " -'’." or (c in _JOINERS and not look_alike)):
            return f"contains {c!a}"
    if len(look_alike) > 1:
        return "mixes alphabets that look alike"
    return None if len(plain_name(name)) >= 2 and len(name) <= LONGEST else "is too short or too long"


def printable(text: str) -> str:
    """The text with spaces for all control characters but line breaks. PostgreSQL cannot store NUL."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", text.replace("\r\n", "\n")).strip()


def one_line(text: str) -> str:
    """The printable text with single spaces between its words."""
    return " ".join(printable(text).split())
