"""Whole documents, hard-wrapped and not: how far their names and dates agree, and at what cost."""

import datetime
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.common import DATA, Figure, cpu_seconds, json_lines, report
from onoma.models import load
from onoma.models.corpora import read_corpus
from onoma.models.languages import Language
from onoma.models.text.wrapping import unwrap

DAY = datetime.date(2019, 3, 14)
LAYOUTS = {
    "72 columns": (72, False, "\n", "\n\n"),
    "60 columns, CR LF": (60, False, "\r\n", "\r\n\r\n"),
    "80 columns, no empty lines": (80, False, "\n", "\n"),
    "72 columns, words divided": (72, True, "\n", "\n\n"),
}
_SYLLABLE = re.compile(r"(?<=\w[aeiouáéíóúαεηιουωάέήίόύώ])(?=[b-df-hj-np-tv-zβ-δζθκ-ξπρστφ-ψ]\w\w)")


def wrap(paragraph: str, width: int, divide: bool) -> list[str]:
    """Greedy lines. With `divide`, a word that does not fit is cut after a vowel."""
    if not divide:
        return textwrap.wrap(paragraph, width, break_long_words=False)
    lines = [""]
    for word in paragraph.split():
        room = width - len(lines[-1]) - 1
        cuts = [found.start() for found in _SYLLABLE.finditer(word) if found.start() < room]
        if len(word) <= room or not lines[-1]:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
        elif cuts:
            lines[-1:] = [f"{lines[-1]} {word[: cuts[-1]]}-", word[cuts[-1] :]]
        else:
            lines.append(word)
    return lines


def wrapped(text: str, layout: str) -> str:
    width, divide, line_end, gap = LAYOUTS[layout]
    return gap.join(line_end.join(wrap(part, width, divide)) for part in text.split("\n"))


def documents(code: str) -> list[str]:
    if code == "pt":
        path = DATA / "pt" / "harem" / "CDSegundoHAREMReRelEM.xml.gz"
        texts = [example.text for example in read_corpus(path)]
    else:
        name = {"el": "news-documents", "en": "wikinews", "es": "ancora/test"}[code]
        texts = [row["text"] for row in json_lines(DATA / code / f"{name}.jsonl.gz")]
    return texts


def meanings(code: str, texts: Sequence[str]) -> Counter[tuple[int, str, str | None]]:
    """Each mention's document, type, and name or value."""
    found = load(code).tag(texts, [DAY] * len(texts))
    return Counter((at, m.type, m.name or m.value) for at, row in enumerate(found) for m in row)


def measure(quick: bool) -> Iterator[Figure]:
    for code in ("el", "en", "es", "pt"):
        texts = documents(code)[: 20 if quick else None]
        plain = meanings(code, texts)
        changed = sum(map(str.__ne__, unwrap(texts, Language(code)).texts, texts))
        yield Figure(f"{code}: unwrapped documents taken for wrapped", changed, f"of {len(texts)}")
        for layout in LAYOUTS:
            found = meanings(code, [wrapped(text, layout) for text in texts])
            for name, differing in (("lost", plain - found), ("invented", found - plain)):
                share = 100 * differing.total() / plain.total()
                yield Figure(f"{code}, {layout}: mentions {name}", share, "%", 1, 0.2, True)
    texts = documents("el") * (1 if quick else 20)
    tagging = cpu_seconds(lambda: load("el").tag(texts))
    looking = 2 * cpu_seconds(lambda: unwrap(texts, Language("el")))
    yield Figure(
        "Unwrapped text: share of tagging spent looking for wraps", 100 * looking / tagging, "%"
    )
    texts = [wrapped(text, "72 columns") for text in texts]
    yield Figure(
        "Wrapped text: CPU time", cpu_seconds(lambda: load("el").tag(texts)) / tagging, "×"
    )


if __name__ == "__main__":
    report(measure)
