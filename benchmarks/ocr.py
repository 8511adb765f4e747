"""Names in OCR text: old English newspapers, and Greek news that is printed and read back.

The Greek part needs Debian's tesseract-ocr-ell, tesseract-ocr-grc and fonts-gfs-didot.
Tesseract's output is kept in build/ocr. `--quick` takes the splits that may be tuned on.
"""

import difflib
import gzip
import hashlib
import io
import os
import re
import subprocess
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from benchmarks.common import DATA, ROOT, Figure, peer, report
from benchmarks.languages import peer_names
from onoma.archives.formats.scans import hocr
from onoma.archives.formats.scans.text import join_lines, running_text
from onoma.models import load
from onoma.models.corpora import read_corpus
from onoma.models.examples import Entity, Example
from onoma.models.scoring import evaluate, predict, score

NAMES = ["PERSON", "ORGANIZATION", "LOCATION"]
HIPE_TYPES = dict(zip(["pers", "org", "loc"], NAMES, strict=True))
FONT = "/usr/share/fonts/opentype/didot/GFSDidot.otf"
TYPE_PIXELS, COLUMN_PIXELS = 36, 800  # 8.6 points in a column of 68 mm, at 300 dots an inch
DOCUMENTS = 20
VOWELS = "αεηιουωάέήίόύώ"
_TITLES = re.compile(
    r"(?i)(?:(?:the|mrs?|messrs|miss|dr|rev|hon|sir|prof|capt|captain|gen|general|col|colonel"
    r"|major|lieut|judge|gov|governor|senator|president)\b\.? )+"
)
_BREAK = re.compile(f"(?<=\\w[{VOWELS}])(?=[βγδζθκλμνξπρστφχψ][{VOWELS}]\\w)")
_INITIAL = re.compile(r"(?i)\b([αεου][ιί]|[αεοη][υύ]|[" + VOWELS + "])(?=(\\w*))")
_ROUGH = re.compile(r"(?i)(?:ο|η|οι|ως|έν\w{1,2}|όπ\w+|ότ\w+|όλ\w+|οπο\w+|[υύ]\w+|ελλ\w+|ημ\w+)$")
_CIRCUMFLEX = re.compile(r"(?:ού|ών|ής|ούν|εί|ώς)\b|\b(?:του|της|των|μας|σας)\b")
_GRAVE = re.compile(r"\b(?:το|τα|τον|την|τη|τους|τις|και|να|θα|με|σε|για|δεν|στ(?:ο|η|α|ον|ην))\b")


def project(example: Example, text: str) -> Example:
    """`example` with its labels moved to `text`, an altered copy. None of them is dropped."""
    old, new = _bare(example.text), _bare(text)
    starts = np.zeros(len(old) + 1, int)
    ends = starts.copy()
    words = [re.findall(r"\w+|\W", side) for side in (old, new)]
    at = [np.cumsum([0, *map(len, side)]) for side in words]
    for _, a, b, c, d in difflib.SequenceMatcher(None, *words, autojunk=False).get_opcodes():
        a, b, c, d = at[0][a], at[0][b], at[1][c], at[1][d]
        letters = [("", 0, b - a, 0, d - c)]
        if old[a:b] != new[c:d]:
            letters = difflib.SequenceMatcher(None, old[a:b], new[c:d], False).get_opcodes()
        for _, i, j, k, m in letters:
            borders = c + np.linspace(k, m, j - i + 1).round().astype(int)
            starts[a + i : a + j], ends[a + i + 1 : a + j + 1] = borders[:-1], borders[1:]
    moved = [Entity(int(starts[a]), int(ends[b]), kind) for a, b, kind in example.entities]
    return replace(example, text=text, entities=tuple(moved), words=None)


def _bare(text: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in text.replace("\n", " "))


def hipe(split: str) -> list[Example]:
    """The corpus's printed lines, joined as those of a scan are. Its sentence ends are not used."""
    with gzip.open(DATA / "en/hipe2020" / f"{split}.tsv.gz", "rt", encoding="utf-8") as file:
        documents = file.read().split("# hipe2022:document_id")[1:]
    examples = []
    for document in documents:
        text, entities = "", []
        for row in (line.split("\t") for line in document.split("\n") if line.count("\t") == 9):
            token, (position, _, kind), notes = row[0], row[1].partition("-"), row[9]
            if position == "I" and entities and entities[-1].type == kind:
                entities[-1] = entities[-1]._replace(end=len(text) + len(token))
            elif kind:
                entities.append(Entity(len(text), len(text) + len(token), kind))
            text += token + ("\n" if "EndOfLine" in notes else " " * ("NoSpace" not in notes))
        names = [e._replace(type=HIPE_TYPES[e.type]) for e in entities if e.type in HIPE_TYPES]
        examples.append(project(Example(text, tuple(names)), join_lines([text.split("\n")])))
    return examples


def untitled(example: Example, names: Iterable[Any]) -> Iterator[Any]:
    """`names` without the words before them that the corpus counts in and Onoma leaves out."""
    for name in names:
        title = _TITLES.match(example.text, name.start, name.end)
        yield name._replace(start=title.end()) if title else name


def polytonic(text: str) -> str:
    """`text` with breathings, graves and circumflexes by a few rules: their look, not always their
    right place. No labelled polytonic news is public."""

    def breathing(found: re.Match[str]) -> str:
        letters = unicodedata.normalize("NFD", found[1])
        if len(found[2]) > 1 and found[2].isupper():
            return found[1]
        bare = letters.rstrip("\u0301")
        mark = "\u0314" if _ROUGH.match(found[1] + found[2]) else "\u0313"
        return bare + mark + letters[len(bare) :]

    def accented(found: re.Match[str], mark: str) -> str:
        word = unicodedata.normalize("NFD", found[0]).replace("\u0301", "")
        return unicodedata.normalize("NFC", re.sub(r"(?<=[αεηιουω])(?=[νς]?$)", mark, word))

    text = _CIRCUMFLEX.sub(lambda found: accented(found, "\u0342"), text)
    text = _GRAVE.sub(lambda found: accented(found, "\u0300"), text)
    text = re.sub(r"(?<=\w)[άέήίόύώ](?=[νς]? )", lambda found: accented(found, "\u0300"), text)
    return unicodedata.normalize("NFC", _INITIAL.sub(breathing, text))


def printed(text: str) -> bytes:
    """A scan of `text` in a narrow column, hyphenated, blurred, speckled and a little askew."""
    from PIL import Image, ImageDraw, ImageFilter, ImageFont

    font, lines = ImageFont.truetype(FONT, TYPE_PIXELS), []
    for paragraph in text.split("\n"):
        line = "   "
        for word in paragraph.split():
            if font.getlength(f"{line} {word}") > COLUMN_PIXELS:
                cuts = [cut.start() for cut in _BREAK.finditer(word)]
                fit = [at for at in cuts if font.getlength(f"{line} {word[:at]}-") <= COLUMN_PIXELS]
                lines.append(f"{line} {word[: fit[-1]]}-" if fit else line)
                line, word = "", word[fit[-1] :] if fit else word
            line = f"{line} {word}" if line else word
        lines.append(line)
    leading = TYPE_PIXELS * 5 // 4
    image = Image.new("L", (COLUMN_PIXELS + 120, leading * len(lines) + 120), 255)
    for number, line in enumerate(lines):
        ImageDraw.Draw(image).text((60, 60 + leading * number), line, 0, font)
    image = image.rotate(0.3, Image.Resampling.BICUBIC, fillcolor=255)
    grey = np.asarray(image.filter(ImageFilter.GaussianBlur(0.9)), float)
    ink = grey + np.random.default_rng(0).normal(0, 18, grey.shape) < 160
    file = io.BytesIO()
    Image.fromarray(~ink).save(file, "PNG", dpi=(300, 300))
    return file.getvalue()


def read_back(text: str, languages: str) -> str:
    """What Onoma makes of Tesseract's hOCR of `text`."""
    path = ROOT / "build/ocr" / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.hocr"
    if not path.exists():
        command = ["tesseract", "-", "-", "-l", languages, "--psm", "4", "hocr"]
        alone = os.environ | {"OMP_THREAD_LIMIT": "1"}  # its threads wait by spinning
        done = subprocess.run(
            command, input=printed(text), capture_output=True, check=True, env=alone
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(done.stdout)
    (page,) = hocr.pages(path.read_bytes())
    return running_text((page, block) for block in page.blocks)


def greek(quick: bool) -> dict[str, list[Example]]:
    """The same documents in each spelling, clean and after OCR."""
    news = read_corpus(DATA / "el/news-documents.jsonl.gz")
    clean = [e for e in news if e.id.startswith("gdt-" if quick else "ntrex-")][::2][:DOCUMENTS]
    old = [project(e, polytonic(e.text)) for e in clean]
    return {
        "clean": clean,
        "monotonic OCR": [project(e, read_back(e.text, "ell+eng")) for e in clean],
        "clean polytonic": old,
        "polytonic OCR": [project(e, read_back(e.text, "grc+eng")) for e in old],
    }


def wrong_words(examples: Sequence[Example], originals: Sequence[Example]) -> float:
    """The share of the originals' words that are not read back exactly, in percent."""
    right = total = 0
    for example, original in zip(examples, originals, strict=True):
        sides = [unicodedata.normalize("NFC", e.text).split() for e in (original, example)]
        right += sum(b.size for b in difflib.SequenceMatcher(None, *sides).get_matching_blocks())
        total += len(sides[0])
    return 100 - 100 * right / total


def measure(quick: bool) -> Iterator[Figure]:
    split = "dev" if quick else "test"
    examples = hipe(split)
    found = list(peer_names(peer("en"), examples)), predict(load("en"), examples)
    theirs, ours = (score(examples, names, NAMES).f1 for names in found)
    yield Figure(f"hipe2020 {split}, spaCy", theirs, "F1")
    yield Figure(f"hipe2020 {split}", ours, "F1", theirs, 62)
    gold = [replace(e, entities=tuple(untitled(e, e.entities))) for e in examples]
    for name, names in zip((", spaCy", ""), found, strict=True):
        trimmed = [list(untitled(*pair)) for pair in zip(examples, names, strict=True)]
        f1 = score(gold, trimmed, NAMES).f1
        yield Figure(f"hipe2020 {split}, without leading titles and 'the'{name}", f1, "F1")

    model, copies = load("el"), greek(quick)
    scores = {name: evaluate(model, examples, NAMES) for name, examples in copies.items()}
    clean = scores.pop("clean")
    count = sum(counts.gold for counts in clean.types.values())
    yield Figure(f"Greek news, {count} names, clean", clean.f1, "F1")
    for name, found in scores.items():
        lost = clean.f1 - found.f1
        yield Figure(f"Greek news, lost in {name}", lost, "F1", aim=5, lower_is_better=True)
    for name, original in (("monotonic OCR", "clean"), ("polytonic OCR", "clean polytonic")):
        yield Figure(f"Words misread in {name}", wrong_words(copies[name], copies[original]), "%")


if __name__ == "__main__":
    report(measure)
