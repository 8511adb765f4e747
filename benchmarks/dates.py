"""Accuracy of dates: induced patterns and rules on elNER-18, rules on MEANTIME and HAREM."""

import datetime
import gzip
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.common import DATA, Figure, report
from onoma.models import load
from onoma.models.corpora import read_corpus
from onoma.models.corpora.spacing import join
from onoma.models.examples import Entity, Example
from onoma.models.languages import Language
from onoma.models.scoring import evaluate
from onoma.models.spans import Spans, TokenSpans
from onoma.models.temporal.patterns import TYPES, Patterns
from onoma.models.temporal.rules import CONFIDENCE, add_rule_dates
from onoma.models.temporal.values import Value, resolve_spans
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.tokens import Tokens

Place = tuple[int, int, int]
"""A document, a start and an end."""
NOTHING = TokenSpans(
    (), *(np.zeros(0, kind) for kind in (np.int32, np.int32, np.int16, np.float32))
)


def places(spans: Spans) -> list[Place]:
    return list(zip(spans.document.tolist(), spans.start.tolist(), spans.end.tolist(), strict=True))


def labelled(examples: Sequence[Example]) -> list[Place]:
    return [(d, *e[:2]) for d, x in enumerate(examples) for e in x.entities if e.type in TYPES]


def f1(found: set[Place] | set[int], gold: set[Place] | set[int]) -> float:
    return 200 * len(found & gold) / (len(found) + len(gold))


def overlap_f1(found: Sequence[Place], gold: Sequence[Place]) -> float:
    """A relaxed match: a span is right if it shares a character with one on the other side."""

    def share(these: Sequence[Place], those: Sequence[Place]) -> float:
        covered = {(d, at) for d, start, end in those for at in range(start, end)}
        return np.mean([any((d, at) in covered for at in range(s, e)) for d, s, e in these])

    precision, recall = share(found, gold), share(gold, found)
    return 200 * precision * recall / (precision + recall)


def greek(split: str) -> tuple[Tokens, TokenSpans]:
    examples = read_corpus(DATA / "el" / "elner18" / f"{split}.iob2.gz")
    tokens = Tokenizer(Language("el"))([example.text for example in examples])
    document, *edges = np.array(labelled(examples)).T
    start, end = (np.searchsorted(tokens.start, tokens.origin[document] + at) for at in edges)
    kind = np.array([TYPES.index(e.type) for x in examples for e in x.entities if e.type in TYPES])
    return tokens, TokenSpans(TYPES, start, end, kind, np.ones(len(kind)))


def patterns_alone(split: str) -> Iterator[Figure]:
    patterns = Patterns.induce(*greek("train"), Language("el")).precise()
    tokens, gold = greek(split)
    found, right = (
        {token for edges in zip(spans.start, spans.end, strict=True) for token in range(*edges)}
        for spans in (patterns.match(tokens), gold)
    )
    name = f"elNER-18 {split}, patterns alone, by token"
    yield Figure(f"{name}: precision", 100 * len(found & right) / len(found))
    yield Figure(f"{name}: recall", 100 * len(found & right) / len(right))
    yield Figure(f"{name}: F1 (the paper, on its own corpus: 94.75)", f1(found, right))


def shipped_greek(split: str) -> Iterator[Figure]:
    examples = read_corpus(DATA / "el" / "elner18" / f"{split}.iob2.gz")
    for rules in (False, True):
        score = evaluate(load("el"), examples, ["DATE"], rules).f1
        name = f"elNER-18 {split}, DATE F1, {'with' if rules else 'without'} the rules"
        yield Figure(name, score, must=92, aim=94)
    found, gold = set(places(found_by_rule(examples, "el"))), set(labelled(examples))
    yield Figure(f"elNER-18 {split}, DATE and TIME F1, rules alone", f1(found, gold))


def meantime(code: str, held_out: bool) -> tuple[list[Example], list[str]]:
    """One half of the documents, and the TimeML value of each of their expressions.

    The halves go by the day of publication, so that an article and its translation are in the
    same one. The rules were written from the half whose `toordinal()` is even.
    """
    examples, values = [], []
    with gzip.open(DATA / code / "meantime-dates.tsv.gz", "rt", encoding="utf-8") as file:
        documents = file.read().split('*!-DCTVALUE="')[1:]
    for document in documents:
        day = datetime.date.fromisoformat(document[:10])
        if day.toordinal() % 2 != held_out:
            continue
        text, entities = "", []
        for sentence in document.strip().split("\n\n")[1:]:
            rows = [line.split("\t") for line in sentence.strip().splitlines()]
            joined, starts = join([row[0] for row in rows])
            for (word, tag, value), start in zip(rows, starts, strict=True):
                end = len(text) + start + len(word)
                if tag.startswith("B-"):
                    entities.append(Entity(len(text) + start, end, "DATE"))
                    values.append(value)
                elif tag.startswith("I-"):
                    entities[-1] = entities[-1]._replace(end=end)
            text += joined + "\n"
        examples.append(Example(text, tuple(entities), date=day))
    return examples, values


def in_iso(timeml: str) -> str | None:
    """A TimeML value as Onoma writes it; None if it names no definite time or length."""
    value = re.sub(r"(-XX)+$|T(MO|MI|AF|EV|NI)$", "", timeml.upper())
    if re.fullmatch(r"\d{3}", value):
        return f"{value}0/{value}9"
    months = {"Q1": 1, "Q2": 4, "Q3": 7, "Q4": 10, "SP": 3, "SU": 6, "FA": 9}
    if re.fullmatch(r"\d{4}-..", value) and (month := months.get(value[5:])):
        return f"{value[:4]}-{month:02}/{value[:4]}-{month + 2:02}"
    if weekend := re.fullmatch(r"(\d{4})-W(\d+)-WE", value):
        days = (datetime.date.fromisocalendar(*map(int, weekend.groups()), n) for n in (6, 7))
        return "/".join(map(str, days))
    return None if "X" in value or "REF" in value else value


def found_by_rule(examples: Sequence[Example], code: str) -> Spans:
    tokens = Tokenizer(Language(code))([example.text for example in examples])
    return tokens.locate(add_rule_dates(tokens, NOTHING, Language(code), learned=False))


def by_rule(examples: Sequence[Example], code: str) -> dict[Place, Value]:
    texts, spans = [example.text for example in examples], found_by_rule(examples, code)
    values = resolve_spans(texts, spans, Language(code), [example.date for example in examples])
    return dict(zip(places(spans), values, strict=True))


def rules_on_meantime(code: str, held_out: bool) -> Iterator[Figure]:
    examples, values = meantime(code, held_out)
    gold, found = dict(zip(labelled(examples), values, strict=True)), by_rule(examples, code)
    name = f"MEANTIME {code}, {'held-out' if held_out else 'development'} half"
    yield Figure(f"{name}: exact-span F1", f1(set(found), set(gold)), must=80, aim=90)
    yield Figure(f"{name}: overlap F1", overlap_f1(list(found), list(gold)))
    pairs = [(found[place][0], in_iso(gold[place])) for place in found if place in gold]
    definite = [ours == theirs for ours, theirs in pairs if theirs]
    yield Figure(f"{name}: right values, where definite", 100 * np.mean(definite), "%", 80, 90)
    yield Figure(
        f"{name}: the same, null for vague as wrong", 100 * sum(definite) / len(pairs), "%"
    )


def precision_of_rules(held_out: bool) -> Iterator[Figure]:
    """What each list's confidence should be. One right and one wrong match are added to each."""
    right: dict[float, list[bool]] = defaultdict(lambda: [True, False])
    for code in ("es", "en"):
        examples, _ = meantime(code, held_out)
        spans, gold = found_by_rule(examples, code), set(labelled(examples))
        for place, confidence in zip(places(spans), spans.confidence.tolist(), strict=True):
            right[round(confidence, 2)].append(place in gold)
    for name, confidence in CONFIDENCE.items():
        title = f"MEANTIME: precision of the `{name}` rules, whose confidence is {confidence}"
        yield Figure(title, 100 * np.mean(right[confidence]), "%")


def rules_on_harem() -> Iterator[Figure]:
    path = DATA / "pt" / "harem" / "CDSegundoHAREM_TEMPO.xml.gz"
    examples = read_corpus(path)
    found, gold = list(by_rule(examples, "pt")), labelled(examples)
    yield Figure("Second HAREM TEMPO: exact-span F1", f1(set(found), set(gold)))
    yield Figure("Second HAREM TEMPO: overlap F1", overlap_f1(found, gold))


def measure(quick: bool) -> Iterator[Figure]:
    """With `quick`, the development data."""
    yield from patterns_alone("dev" if quick else "test")
    yield from shipped_greek("dev" if quick else "test")
    for code in ("es", "en"):
        yield from rules_on_meantime(code, held_out=not quick)
    yield from precision_of_rules(held_out=not quick)
    if not quick:
        yield from rules_on_harem()


if __name__ == "__main__":
    report(measure)
