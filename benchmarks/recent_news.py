"""Names in news articles that no model was trained on; only the English dev half was tuned on.

recent_news.jsonl holds Greek and Spanish model-labelled people, organisations and places, made
without seeing any recogniser's output. The texts are their publishers', so it has only digests.
"""

import hashlib
import json
import random
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import DATA, Figure, json_lines, report
from benchmarks.languages import names_f1
from onoma.models import load
from onoma.models.corpora import read_corpus
from onoma.models.examples import Entity, Example
from onoma.models.scoring import evaluate, predict

LABELS = Path(__file__).with_suffix(".jsonl")
NAMES = ["PERSON", "ORGANIZATION", "LOCATION"]
SEED, GREEK_ARTICLES = 15, 100
LONGEST = 6000
"""Characters. Longer Greek articles are not drawn, and Spanish ones are cut at a line end."""
SPANISH_SITES = ("ABC", "ElDiario", "Publico")


def greek_texts() -> dict[str, str]:
    """The gold texts of GREEK_ARTICLES pages of `html/greek-news`, drawn at random."""
    rows = json_lines(DATA / "html" / "greek-news.gold.jsonl.gz")
    pool = sorted((row["file"], row["text"]) for row in rows if len(row["text"]) <= LONGEST)
    return dict(random.Random(SEED).sample(pool, GREEK_ARTICLES))


def spanish_texts() -> dict[str, str]:
    """The Spanish articles of `html/publishers` and of `html/spanish-portuguese`.

    The second has no gold text. trafilatura gives it, so that Onoma's own reader can change.
    """
    import trafilatura

    rows = json_lines(DATA / "html" / "publishers.jsonl.gz")
    texts = {r["file"]: f"{r['title']}\n{r['body']}" for r in rows if r["site"] in SPANISH_SITES}
    with zipfile.ZipFile(DATA / "html" / "spanish-portuguese.zip") as pages:
        for name in sorted(pages.namelist()):
            if name.startswith("es/") and "__ABC_" not in name:  # That one is in `publishers` too.
                page = pages.read(name)
                texts[name] = trafilatura.extract(
                    page, include_comments=False, favor_precision=True
                )
    return {name: f"{text}\n"[: LONGEST + 1].rpartition("\n")[0] for name, text in texts.items()}


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def labelled(texts: dict[str, str]) -> list[Example]:
    """The `texts` with their labels."""
    rows = {row["id"]: row for row in map(json.loads, LABELS.read_text().splitlines())}
    if changed := [name for name, text in texts.items() if rows[name]["digest"] != digest(text)]:
        raise SystemExit(f"the labels were made for other texts of {', '.join(changed)}")
    return [
        Example(text, tuple(Entity(*entity) for entity in rows[name]["entities"]), name)
        for name, text in texts.items()
    ]


def measure(quick: bool) -> Iterator[Figure]:
    greek, spanish = labelled(greek_texts()), labelled(spanish_texts())
    for model, examples, must, aim in (
        ("el", greek, 89.5, 90.5),  # Two and three points above release 0.1.
        ("el-open", greek, *(evaluate(load("el"), greek, NAMES).f1 - gap for gap in (6, 2))),
        ("es", spanish, 78.4, 81.4),  # Three and six above it.
    ):
        scores = evaluate(load(model), examples, NAMES)
        yield Figure(f"{model}, {len(examples)} articles, names", scores.f1, "F1", must, aim)
        for name, counts in scores.types.items():
            yield Figure(f"{model}, {name} ({counts.gold})", counts.f1, "F1")
    english = read_corpus(DATA / "en" / "worldwide-news.jsonl.gz")
    for half, examples, goals in (("dev", english[::2], ()), ("test", english[1::2], (83, 86))):
        f1 = names_f1("en", examples, predict(load("en"), examples))
        yield Figure(f"en, worldwide-news, {half} half, names", f1, "F1", *goals)


if __name__ == "__main__":
    report(measure)
