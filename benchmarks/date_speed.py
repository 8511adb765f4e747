"""What dates cost the Greek recogniser in a new process, and what each grammar costs to load."""

import datetime
import multiprocessing
from collections.abc import Iterator

from benchmarks.common import Figure, cpu_seconds, report
from benchmarks.dates import NOTHING
from benchmarks.tagger import SENTENCE, large, unseen
from onoma.common.garbage import rare_collections
from onoma.models import load
from onoma.models.languages import Language
from onoma.models.temporal.rules import add_rule_dates
from onoma.models.temporal.values import resolve, resolve_spans

ROUNDS = 5
DAY = datetime.date(2012, 1, 8)


@rare_collections()
def cold(texts: list[str]) -> tuple[float, float]:
    """The CPU seconds of finding dates, and of giving them values."""
    model = load("el")
    model.tag([SENTENCE, "Ο ΟΤΕ στις 3 Μαΐου στην Άρτα."], [DAY, DAY])
    tokens, spans = model.tokenizer(texts), model.find(texts)
    finding = cpu_seconds(lambda: model.patterns.match(tokens))
    finding += cpu_seconds(lambda: add_rule_dates(tokens, NOTHING, model.language, True))
    days = [DAY] * len(texts)
    return finding, cpu_seconds(lambda: resolve_spans(texts, spans, model.language, days))


@rare_collections()
def loading(code: str) -> float:
    """The CPU seconds of reading a pack and building its rules and its lexer."""
    model, language = load("en" if code == "el" else "el"), Language(code)
    model.tag([SENTENCE])  # Loads the compiled code.
    tokens = model.tokenizer([SENTENCE])
    rules = cpu_seconds(lambda: add_rule_dates(tokens, NOTHING, language, code == "el"))
    return rules + cpu_seconds(lambda: resolve("3/4", "DATE", DAY, language))


def measure(quick: bool) -> Iterator[Figure]:
    rounds = 1 if quick else ROUNDS
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for name, texts in (("unseen", unseen()), ("large", large())):
            runs = [fresh.apply(cold, (texts[:: 20 if quick else 1],)) for _ in range(rounds)]
            for step, seconds in zip(("finding", "values"), zip(*runs, strict=True), strict=True):
                yield Figure(f"Dates in the {name} text: {step}", 1000 * min(seconds), "ms")
        for code in ("el", "en", "es", "pt"):
            least = min(fresh.apply(loading, (code,)) for _ in range(rounds))
            yield Figure(f"Loading the grammar of dates, {code}", 1000 * least, "ms")


if __name__ == "__main__":
    report(measure)
