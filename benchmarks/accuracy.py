"""The Greek model's scores on the test splits, from raw text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.common import DATA, Figure, report
from onoma.models import Recognizer, load
from onoma.models.corpora import read_corpus
from onoma.models.engines.two_pass import TwoPass
from onoma.models.engines.two_pass.context import proposals
from onoma.models.engines.two_pass.document import Decisions
from onoma.models.examples import Example
from onoma.models.scoring import evaluate
from onoma.models.spans import Spans
from onoma.models.training import align, in_capitals

NAMES = ["PERSON", "ORGANIZATION", "LOCATION"]


@dataclass
class FirstPassAlone:
    """A recogniser that stops after its first pass."""

    model: Recognizer

    def find(
        self, texts: Sequence[str], titled: Sequence[bool] | None = None, rules: bool = True
    ) -> Spans:
        model = self.model
        analysis = model.first_pass(model.tag_temporal(model.tokenize(texts, titled)))
        assert isinstance(model.engine, TwoPass) and analysis.first is not None
        return analysis.tokens.locate(model.engine.mentions(Decisions(**analysis.first)))


def sure_fire(model: Recognizer, examples: Sequence[Example]) -> tuple[float, float]:
    """The share of tokens that go unscored, and of names that are lost by it, in percent."""
    assert isinstance(model.engine, TwoPass)
    tokens, gold, _ = align(examples, model.tokenizer)
    proposed = proposals(model.patterns.match(tokens), len(tokens))
    skipped = np.ones(len(tokens), bool)
    skipped[model.engine.sure_fire.candidates(tokens, proposed).token] = False
    before = np.r_[0, skipped.cumsum()]
    return 100 * skipped.mean(), 100 * np.mean(before[gold.end] > before[gold.start])


def measure(quick: bool) -> Iterator[Figure]:
    model, folder = load("el"), DATA / "el"
    four = read_corpus(folder / "elner4" / "test.iob2.gz")
    scores = evaluate(model, four)
    yield Figure("elNER-4 test", scores.f1, "F1", 90.3, 92.6)
    for name, counts in scores.types.items():
        yield Figure(f"elNER-4 test, {name}", counts.f1, "F1")
    error = scores.to_json()["calibration_error"]
    yield Figure("elNER-4 test, calibration error", error, must=0.03, lower_is_better=True)
    skipped, lost = sure_fire(model, four)
    yield Figure("elNER-4 test, tokens that sure-fire rules skip", skipped, "%")
    yield Figure("elNER-4 test, names that they lose", lost, "%")

    eighteen = read_corpus(folder / "elner18" / "test.iob2.gz")
    for rules, label in ((True, "with"), (False, "without")):
        f1 = evaluate(model, eighteen, ["DATE"], rules).f1
        yield Figure(f"elNER-18 test, DATE, {label} the date rules", f1, "F1", 92, 94)

    news = read_corpus(folder / "news-documents.jsonl.gz")
    scores = evaluate(model, news, NAMES)
    yield Figure("news-documents, names", scores.f1, "F1", 92, 94)
    error = scores.to_json()["calibration_error"]
    yield Figure("news-documents, calibration error", error, must=0.03, lower_is_better=True)
    gain = scores.f1 - evaluate(FirstPassAlone(model), news, NAMES).f1
    yield Figure("news-documents, gain from the second pass", gain, "F1", 0, 2)
    free = load("el-open")
    yield Figure("el-open, elNER-4 test", evaluate(free, four).f1, "F1")
    yield Figure("el-open, news-documents, names", evaluate(free, news, NAMES).f1, "F1")
    capitals = in_capitals(news, model.language)
    assert len(capitals) == len(news)
    f1 = evaluate(model, capitals, NAMES).f1
    yield Figure("news-documents in unaccented capitals, names", f1, "F1", 80, 88)


if __name__ == "__main__":
    report(measure)
