"""The Greek recogniser's speed beside spaCy's: raw text to mentions, with names and values."""

import datetime
import multiprocessing
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import DATA, Figure, cpu_seconds, json_lines, peer, report
from onoma.models import load
from onoma.models.corpora import read_corpus

SENTENCE = "Ο κ. Σημίτης μίλησε χθες στη Βουλή."
ROUNDS = 5
PEER_TOKENS = 100_000
"""spaCy reads an even sample of about this size each round, a different one each time."""


def large() -> list[str]:
    """2.3 M tokens with no document twice. The model was trained on them."""
    files = sorted((DATA / "el" / "teacher-labelled").glob("*.jsonl.gz"))
    return list(dict.fromkeys(row["text"] for file in files for row in json_lines(file)))


def unseen() -> list[str]:
    """All the Greek news at hand that the model was not trained on."""
    files = [DATA / "el" / "news-documents.jsonl.gz", DATA / "html" / "greek-news.gold.jsonl.gz"]
    splits = (read_corpus(DATA / "el" / "elner4" / f"{s}.iob2.gz") for s in ("dev", "test"))
    texts = [row["text"] for file in files for row in json_lines(file)]
    return texts + [example.text for split in splits for example in split]


def cold(texts: list[str]) -> float:
    """In a new process, whose caches are all empty: the CPU seconds of `tag`."""
    model, day = load("el"), datetime.date(2012, 1, 8)
    model.tag([SENTENCE, "Ο ΟΤΕ στις 3 Μαΐου στην Άρτα."], [day, day])  # Loads the compiled code.
    return cpu_seconds(lambda: model.tag(texts, [day] * len(texts)))


def start_up() -> float:
    """The median wall time of `onoma tag` on one sentence, after its first run."""
    seconds = []
    for _ in range(8):
        start = time.perf_counter()
        command = [Path(sys.executable).with_name("onoma"), "tag"]
        subprocess.run(command, input=SENTENCE.encode(), check=True, capture_output=True)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:])


def measure(quick: bool) -> Iterator[Figure]:
    yield Figure("`onoma tag`, one sentence, whole process", start_up(), "s", 1.5, 0.7, True)
    nlp, tokenize = peer("el"), load("el").tokenizer
    list(nlp.pipe([SENTENCE]))
    for name, whole in (("large", large()), ("unseen", unseen())):
        texts = whole[:: 20 if quick else 1]
        tokens, ours, theirs = len(tokenize(texts)), [], []
        for turn in range(ROUNDS):
            with multiprocessing.get_context("spawn").Pool(1) as process:
                ours.append(tokens / process.apply(cold, (texts,)))
            sample = texts[turn :: max(ROUNDS, tokens // PEER_TOKENS)]
            seconds = cpu_seconds(lambda sample=sample: list(nlp.pipe(sample)))
            theirs.append(len(tokenize(sample)) / seconds)
        rate, peer_rate = statistics.median(ours), statistics.median(theirs)
        yield Figure(f"{name} text ({tokens:,} tokens), Onoma", rate, "tokens/s")
        yield Figure(f"{name} text, spaCy", peer_rate, "tokens/s")
        yield Figure(f"{name} text, ratio", rate / peer_rate, "×", 100, 150)


if __name__ == "__main__":
    report(measure)
