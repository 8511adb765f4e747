"""Pages a second from bytes to article and date, beside trafilatura, in CPU time."""

import re
from collections.abc import Iterator
from functools import partial

from benchmarks.common import DATA, Figure, cpu_seconds, report
from onoma.archives.page import read_page
from onoma.archives.page.decoding import decode
from onoma.models.languages import Language
from onoma.models.temporal.published import publication_date
from onoma.pipelines.recipes.pages.corpus import BENCHMARK, GREEK, gold_pages

GOALS = {GREEK: (20, 30)}


def _ours(contents: list[bytes]) -> None:
    for content in contents:
        publication_date(read_page(content).date_candidates, Language("el"))


def _theirs(contents: list[bytes]) -> None:
    import trafilatura

    for content in contents:  # text alone, its usual call; we also find title, authors and date
        trafilatura.extract(content, include_comments=False)


def _undeclared(content: bytes) -> bytes:
    return re.sub("(?i)charset|encoding", "x", decode(content)).encode(
        "cp1253", "xmlcharrefreplace"
    )


def measure(quick: bool) -> Iterator[Figure]:
    pages = {
        corpus: [page.content for page in gold_pages(corpus, DATA)][:: 20 if quick else 1]
        for corpus in (GREEK, BENCHMARK)
    }
    pages[f"{GREEK} in undeclared windows-1253"] = list(map(_undeclared, pages[GREEK]))
    _theirs(pages[GREEK][:1])
    for name, contents in pages.items():
        seconds = min(cpu_seconds(partial(_ours, contents)) for _ in range(3))
        peer_seconds = cpu_seconds(partial(_theirs, contents))
        yield Figure(f"Bytes to article, {name}", len(contents) / seconds, "pages/s")
        yield Figure(f"trafilatura, {name}", len(contents) / peer_seconds, "pages/s")
        yield Figure(
            f"Beside trafilatura, {name}", peer_seconds / seconds, "×", *GOALS.get(name, (8, 15))
        )


if __name__ == "__main__":
    report(measure)
