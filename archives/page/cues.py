"""Words that mark a block as a site's furniture, a by-line or a date, in several languages."""

import unicodedata

import numpy as np

from onoma.archives.page.compiled import ROOT, Array, automaton, symbol_of, wide
from onoma.archives.page.labels import LABELS, LONGEST_LABEL
from onoma.common.compiled import inline

# The starts of words. `-` stands for a space or any other gap, so a last one ends a whole word.
_CUES = {
    "offer": "subscri newsletter sign-up sign-in log-in login regist donat support-us abonn abo- "
    "anmeld spende unterstutz suscr assine συνδρομ εγγραφ kostenlos",
    "more": "read-more read-also read-next also-read more-on more-from related see-also "
    "you-may you-might recommended continue-read lesen-sie mehr-zum mehr-zu- mehr-dazu weiterlesen "
    "auch-interess das-konnte ahnliche weitere- lies-auch lee-tambien lea-tambien leer-mas "
    "te-puede leia- veja-tambem lire-aussi a-lire leggi διαβαστε δειτε σχετικ περισσοτερα- "
    "zuruck previous next-",
    "legal": "cookie privacy copyright all-rights terms-of javascript browser datenschutz "
    "impressum alle-rechte einwillig zustimm todos-los-der todos-os-dir απαγορευεται lizenz licen",
    "social": "facebook twitter whatsapp instagram linkedin pinterest telegram share- follow- "
    "teilen folgen-sie gefallt drucken print- compart εκτυπωσ klick click",
    "comments": "comment komment coment reply antworten σχολια- σχολιο-",
    "credit": "foto photo bild- image- getty quelle source- fuente fonte- credit φωτο πηγη- dpa- "
    "afp- reuters imago",
    "filing": "tags- tagged schlagw categor kategor posted filed published updated veroffentl "
    "aktualis publica actualiz atualiz δημοσιευ ενημερωσ ετικετ lesezeit min-read",
    "advert": "anzeige- werbung advertis publicid διαφημ sponsor affiliate",
    "contact": "tel- telefon kontakt contact fax- http www- e-mail email τηλ-",
    "calendar": "januar februar march- marz april june- juni- july- juli- august septemb octob "
    "oktob novemb decemb dezemb enero febrero marzo abril mayo- junio julio agosto septiemb octub "
    "noviemb diciemb ιανουαρ φεβρουαρ μαρτιου απριλ μαιου ιουνι ιουλι αυγουστ σεπτεμβ οκτωβ νοεμβ "
    "δεκεμβ δευτερα- τριτη- τεταρτη- πεμπτη- παρασκευη- σαββατο κυριακη- uhr- ago-",
    # Only as the first word:
    "by": "by- von- por- par- autor author text- του- της- των- απο-τ γραφει ρεπορταζ επιμελεια",
}
CUE = {name: 1 << bit for bit, name in enumerate([*_CUES, *LABELS])}
CUES = len(CUE)
FURNITURE = sum(CUE[name] for name in ("offer", "more", "legal", "social", "comments", "advert"))
_GREEK = str.maketrans("αβγδεζηθικλμνξοπρσςτυφχψω", "abgdezh8iklmn3oprsstyfx4w")
_LONGEST_READ = 160  # characters of a block
_LAST_LETTER = 0x400


def _latin(text: str) -> str:
    letters = (unicodedata.normalize("NFD", letter.lower())[0] for letter in text)
    return "".join(letters).translate(_GREEK)


_SPELLING = np.array(
    [
        ord(letter) if letter.isascii() and letter.isalnum() else ord("-")
        for letter in _latin("".join(map(chr, range(_LAST_LETTER + 1))))
    ],
    np.int32,
)
_GAP, _START = map(ord, "-:")
_STEPS, _VALUES = automaton(
    {
        f":-{word}" if cue == "by" else f"-{word}": CUE[cue]
        for cue, words in _CUES.items()
        for word in _latin(words).split()
    }
)
_LABEL_SLOTS, _MASK = 8191, (1 << 31) - 1


def _label_table() -> Array:
    """(slots, 2): the hash of a label and its cue. Of two labels in one slot, the later counts."""
    table = np.zeros((_LABEL_SLOTS, 2), np.int32)
    for kind, labels in LABELS.items():
        for label in labels:
            digest = 0
            for letter in filter(str.isalnum, _latin(label)):
                digest = (131 * digest + ord(letter)) & _MASK
            table[digest % _LABEL_SLOTS] = digest, CUE[kind]
    return table


_LABEL_TABLE = _label_table()


@inline
def _label_cue(line: Array) -> int:
    digest = 0
    for character in line:
        letter = _SPELLING[min(character, _LAST_LETTER)]
        digest = digest if letter == _GAP else (131 * digest + wide(letter)) & _MASK
    slot = digest % _LABEL_SLOTS
    return int(_LABEL_TABLE[slot, 1] * (_LABEL_TABLE[slot, 0] == digest))


def find_cues(text: Array, blocks: Array) -> Array:
    """(blocks,): the cues near the start of each block of `text` (characters,)."""
    cues = np.zeros(len(blocks), np.int32)
    _find_cues(text, blocks, cues)
    return cues


@inline
def _find_cues(text: Array, blocks: Array, cues: Array) -> None:
    gap = symbol_of(_GAP)
    for number, block in enumerate(blocks):
        if block["linked"] == block["length"] > _LONGEST_READ // 4:
            continue  # the headline of another article
        line = text[block["start"] : block["end"]]
        found = _label_cue(line) if len(line) <= LONGEST_LABEL else 0
        node: int = _STEPS[int(_STEPS[ROOT, symbol_of(_START)]), gap]
        for character in line[:_LONGEST_READ]:
            node = _STEPS[node, symbol_of(_SPELLING[min(character, _LAST_LETTER)])]
            found |= _VALUES[node]
        cues[number] = found | _VALUES[_STEPS[node, gap]] * (len(line) <= _LONGEST_READ)
