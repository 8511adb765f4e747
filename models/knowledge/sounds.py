"""Keys that the Greek and the Latin spelling of a name share: «Κλίντον» and «Clinton».

Greek writes a foreign name as it sounds, so a Greek spelling has one key. Latin letters sound
differently from language to language, so a Latin spelling has one key for each of `READINGS`.
A key keeps only what both alphabets tell: every hiss is `s`, `h` is dropped, and `nt` is `d`.
"""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.keys import keys_of
from onoma.models.text.letters import code_points, to_text

# Each rule is `pattern>replacement`, applied in order. A capital is a sound already settled.
# A pattern that starts with a letter is searched for many times faster, so they look behind last.
_GREEK = r"""
ου>U γ(?<!γγ)(?=U[αεηιο])> ευ\b>I αυ>AV ευ>EV γ[κγ]>G γχ>N μπ>B τ[σζ]>S ντ>D
γι(?<![^\WαεηιουωU]γι)(?=[αεοωU])>I γ(?=[εηιυ]|αι)> ξ>KS ψ>PS χ>
"""
_LETTERS = np.arange(0x400, dtype=np.uint32)
_LETTERS[code_points("αβγδεζηθικλμνοπρστυφωøłđıæßþð")] = code_points(
    "AVGDESITIKLMNOPRSTIVOoldiestd"
)
_OWN = {
    "english": r"""
        \bkn>n \bwr>r igh>ai ough>o gh(?![aeiou])> \bmc>mak tion>Son t?ch(?!r)>S d?g(?=e\b|[eiy])>S
        j>S (?<=[aeiouy][^aeiouy\W])e(?=s?\b)> (?<=[^aeiouy\W][^aeiouy\W])e\b> ee>i ea>i oo>u
        ew>iu [ao]w>o au>o w>u ey\b>i ie\b>i""",
    "greek": r"""
        ch>h (?<=[ae])[uf](?![aeiou])>V (?<=[^aeiou\W])oy>u n?gk>G ng>G \bgi(?=[aeou])>i
        (?<=[aeiou])gi(?=[aeou])>i g(?=[eiy])> y(?=e)> j>i w>V""",
    "german": r"""
        t?sch>S ch>h ei>ai eu>oi ie>i oe>e ue>i j>i \by(?=e)> w>V c(?=[eiz]|\b)>S""",
    "french": r"""
        t?ch>S g(?=[eiy])>S gu(?=[ei])>G gn>ni qu>K j>S e?au(lt|l?d|x)?\b>o e?au>o oi>ua o?eu>e
        (?<=\w[aeiour])[dstxz]\b> (?<=n)[dt]\b> (?<=\w[^aeiouy\W])es?\b> w>V""",
    "spanish": r"""
        ch>S j>h g(?=[ei])>h gu(?=[ei])>G qu>K ll>i z>T c(?=[ei])>T w>u""",
    "italian": r"""
        s?ch>K gh>G s?c+i(?=[aou])>S s?c+(?=[ei])>S g+i(?=[aou])>S gli>li g+(?=[ei])>S gn>ni
        j>i w>V""",
}
_LATIN = r"ph>V kh> c?[kq]>K ou>u c(?=[eiy])>S c>K x>KS f>V z>S y>i h>"
_SHARED = r"ai>e ei>I oi>I ts>S ds>S n[dt]>d m[bp]>b n[gk]+>g"
READINGS = tuple(_OWN)
_VOWELS = code_points("aeiou")


def sound_keys(names: Sequence[str], reading: str = "english") -> list[str]:
    """Each name's key. `reading` says how Latin letters are pronounced.

    >>> sound_keys(["Μπιλ Κλίντον", "Bill Clinton"])
    ['bil klidon', 'bil klidon']
    """
    return sounds_of_keys("\n".join(keys_of(names, Language(""))), reading).split("\n")[
        : len(names)
    ]


def sounds_of_keys(keys: str, reading: str) -> str:
    """The same for names that are already folded, a line each."""
    if not keys.isascii():
        letters = code_points(_apply(_GREEK, keys))
        keys = to_text(
            np.where(letters < len(_LETTERS), _LETTERS[letters % len(_LETTERS)], letters)
        )
    # The rules for Latin letters are slow, and in Greek text few lines need them.
    lines = keys.split("\n")
    if latin := [number for number, line in enumerate(lines) if not line.isupper()]:
        read = _apply(_LATIN, _apply(_OWN[reading], "\n".join(lines[n] for n in latin)))
        for number, line in zip(latin, read.split("\n"), strict=True):
            lines[number] = line
    return _single(code_points(_apply(_SHARED, "\n".join(lines).lower()).lower()))


def consonants(sounds: str) -> str:
    """Sound keys less their vowels, which English spelling hides; a first vowel stays as `a`."""
    letters = code_points(sounds)
    vowel, first = np.isin(letters, _VOWELS), np.r_[True, letters <= ord(" ")][:-1]
    return _single(np.where(vowel, _VOWELS[0], letters)[first | ~vowel])


def _single(letters: Array) -> str:
    """The text with each run of one letter cut to one."""
    return to_text(letters[(letters != np.r_[0, letters][:-1]) | (letters <= ord(" "))])


def _apply(rules: str, text: str) -> str:
    for pattern, replacement in _compiled(rules):
        text = pattern.sub(replacement, text)
    return text


@cache
def _compiled(rules: str) -> list[tuple[re.Pattern[str], str]]:
    pairs = (rule.rpartition(">") for rule in rules.split())
    return [(re.compile(pattern), replacement) for pattern, _, replacement in pairs]
