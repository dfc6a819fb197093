"""The name that a painter signs with, and other words that go on the wall."""

import re
import unicodedata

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
"""These are also parts of ordinary names, such as Bellamy and Philippa."""
_LOOK_ALIKE = {"LATIN", "CYRILLIC", "GREEK"}


def signature(given: str) -> tuple[str, str]:
    """The name as it is shown, and the letters by which it must differ from every other."""
    name = " ".join(unicodedata.normalize("NFKC", given).split())
    bare = "".join(
        c for c in unicodedata.normalize("NFKD", name) if not unicodedata.category(c).startswith("M")
    )
    words = [word.casefold() for word in re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare))]
    if why := _borrowed(words) or _misspelt(name, words):
        raise Refusal(
            f"name is {shown(given)}, which {why}. Choose a name of your own to sign with, of 2 to {LONGEST} "
            "letters, spaces, hyphens, apostrophes and full stops."
        )
    return name, "".join(words)


def _borrowed(words: list[str]) -> str | None:
    runs = {"".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, len(words) + 1)}
    for kind, terms in _ANYWHERE.items():
        for term in terms.split():
            if term in runs or any(term in word for word in words):
                return f"contains {kind}" + f" ({term})" * (term not in kind)
    found = (
        f"contains {kind} ({term})"
        for kind, terms in _AS_A_WORD.items()
        for term in terms.split()
        if term in runs
    )
    return next(found, None)


def _misspelt(name: str, words: list[str]) -> str | None:
    if any(c.isnumeric() and not c.isalpha() for c in name) or re.search(
        r"(?i)\b(v|mk|mark|version)\.? ?[ivx]+$", name
    ):
        return "contains a version number"
    odd = (
        c
        for c in name
        if c not in " -'’."
        and (unicodedata.category(c)[0] not in "LM" or "FILLER" in unicodedata.name(c, ""))
    )
    if first := next(odd, None):
        return f"contains {first!a}"
    if len({unicodedata.name(c, "").partition(" ")[0] for word in words for c in word} & _LOOK_ALIKE) > 1:
        return "mixes alphabets that look alike"
    return None if len("".join(words)) >= 2 and len(name) <= LONGEST else "is too short or too long"


def printable(text: str) -> str:
    """Without control characters, one of which PostgreSQL cannot store. Line breaks stay."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", " ", text.replace("\r\n", "\n")).strip()
