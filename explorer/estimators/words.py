"""From text to terms: split it into words, drop the stop words, and stem the rest."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import Stemmer
import stopwords

_PLAIN_WORD = re.compile(r"[a-z0-9]+")
_ASCII_WORD = re.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*")
# Han and hiragana are written without spaces, so each character is a word, as in Unicode's rules.
_UNSPACED = "\u3041-\u3096\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
# A curly apostrophe is an apostrophe; soft hyphens and joiners do not end a word.
_TYPOGRAPHY = str.maketrans("\u2019", "'", "\u00ad\u200c\u200d\u2060")
# Latin and Greek letters lose their accents. In other scripts a mark makes another letter.
_ACCENTED = re.compile("([a-z\u03b1-\u03c9])[\u0300-\u036f]+")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_STOP_WORDS = frozenset(stopwords.get_stopwords("english"))


@cache
def _unicode_word() -> re.Pattern[str]:
    # `\w` leaves out combining marks, and so would cut Hindi or Arabic words at every vowel.
    characters = map(chr, range(0x300, 0x1F000))
    marks = "".join(c for c in characters if unicodedata.category(c).startswith("M"))
    letter = rf"[^\W_{_UNSPACED}]"
    run = rf"{letter}+(?:[{marks}]+{letter}*)*"
    return re.compile(rf"[{_UNSPACED}]|{run}(?:'{run})*")


def split_words(text: str, *, plain: bool) -> list[str]:
    """The words of ``text`` in lower case. ``plain`` knows only a to z and the digits."""
    if plain:
        return _PLAIN_WORD.findall(text.lower())
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    folded = unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY)).casefold()
    return _unicode_word().findall(folded)


def stem_words(words: Sequence[str], *, plain: bool) -> list[str | None]:
    """The term that each word stands for, or None for a stop word."""
    if plain:
        return list(words)
    # A stemmer must not be shared between threads, and a new one without a cache costs nothing.
    stems = Stemmer.Stemmer("english", 0).stemWords(list(map(_without_accents, words)))
    return [None if word in _STOP_WORDS else stem for word, stem in zip(words, stems, strict=True)]


def _without_accents(word: str) -> str:
    if word.isascii():
        return word
    apart = unicodedata.normalize("NFD", word).translate(_UNDECOMPOSED)
    return unicodedata.normalize("NFC", _ACCENTED.sub(r"\1", apart))


def terms_of(text: str, *, plain: bool) -> list[str]:
    """The terms of ``text`` in order, repeats included."""
    return [term for term in stem_words(split_words(text, plain=plain), plain=plain) if term]


def spellings(text: str, *, plain: bool) -> dict[str, str]:
    """For each term, the first word of ``text`` that gave it: ``coffee`` for ``coffe``."""
    words = split_words(text, plain=plain)[::-1]
    stems = stem_words(words, plain=plain)
    return {stem: word for stem, word in zip(stems, words, strict=True) if stem}
