"""Remakes the data files of this folder. SOURCES.md says how to fetch what it reads."""

import argparse
import gzip
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from onoma.pipelines.recipes.english import LABELLED, WIKINEWS, WORDNET
from onoma.pipelines.recipes.english.passages import Passage, articles, passages
from onoma.pipelines.recipes.english.teacher import BASE, LARGE, Span, Teacher
from onoma.pipelines.recipes.english.wordnet import word_lists

SURE = 0.7
"""A name that the teacher gives less probability is learned neither as a name nor as none."""
_PASSAGES_AT_ONCE = 100


def row(passage: Passage, found: Sequence[Sequence[Span]]) -> dict[str, Any]:
    """A passage and the names in each of its sentences, as a line of a corpus."""
    source, sentences = passage
    entities, edges, origin = [], [0], 0
    for sentence, spans in zip(sentences, found, strict=True):
        for start, end, label, chance in spans:
            if chance >= SURE:
                entities.append([origin + start, origin + end, label])
            else:
                edges += [origin + start, origin + end]
        origin += len(sentence) + 1
    known = [
        pair
        for pair in zip(edges[::2], [*edges[1::2], origin - 1], strict=True)
        if pair[0] < pair[1]
    ]
    doubts = {"known": known} if edges[1:] else {}
    return {"id": source, "text": "\n".join(sentences), "entities": entities, **doubts}


def _rows(chosen: Sequence[Passage], teacher: Teacher) -> Iterator[dict[str, Any]]:
    for first in range(0, len(chosen), _PASSAGES_AT_ONCE):
        batch = chosen[first : first + _PASSAGES_AT_ONCE]
        found = iter(teacher([sentence for _, sentences in batch for sentence in sentences]))
        for passage in batch:
            yield row(passage, [next(found) for _ in passage[1]])


def write(path: Path, items: Iterable[Any]) -> None:
    """Write JSON Lines, packed so that the same items give the same bytes."""
    lines = (json.dumps(item, ensure_ascii=False, separators=(",", ":")) + "\n" for item in items)
    path.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def main() -> None:
    """Write WordNet's lists, then label the passages."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, help="the folder of downloaded packages")
    parser.add_argument("wikinews", type=Path, help="JSON Lines of articles, with gzip")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    arguments = parser.parse_args()
    write(WORDNET, [word_lists(arguments.wordnet)])
    write(LABELLED, _rows(list(passages(arguments.packages)), Teacher(*BASE)))
    write(WIKINEWS, _rows(list(articles(arguments.wikinews)), Teacher(*LARGE)))


if __name__ == "__main__":
    main()
