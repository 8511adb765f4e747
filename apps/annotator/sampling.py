"""A pool from anything that `onoma extract` reads, or from the tables that it wrote."""

import logging
import os
import random
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from onoma.archives import ReadSettings, Reject, Skipped, list_files, read_articles
from onoma.common.errors import OnomaError
from onoma.models.examples import Example
from onoma.models.languages.detection import detect_language

MAX_CHARACTERS = 60_000_000
"""A pool is held in memory, tokenised."""
_OVERSAMPLING = 4
"""Reading stops after this many documents for each one wanted."""

log = logging.getLogger(__name__)


def sample_pool(
    inputs: Sequence[str],
    settings: ReadSettings,
    size: int,
    language: str | None,
    held: Collection[str] = (),
) -> tuple[list[Example], str]:
    """Up to `size` documents in `language`, by default the commonest, and that language.

    Files are read in random order. Texts that repeat, or that the pool has `held`, are left out.
    """
    dice = random.Random(0)
    tables = [name for name in inputs if _holds_tables(name)]
    archives = [name for name in inputs if name not in tables]
    faults: Counter[str] = Counter()
    found: dict[str, tuple[Example, str]] = {}
    for document in chain(
        *(_from_tables(name, dice) for name in tables),
        _from_archives(archives, settings, dice, faults),
    ):
        text = document.text
        if text.strip() and text not in found and text not in held:
            code = detect_language(text, language, (language,) if language else ())
            if language in (None, code):
                found[text] = document, code
            else:
                faults["another language"] += 1
        if len(found) == _OVERSAMPLING * size:
            break
    if not language and found:
        language = Counter(code for _, code in found.values()).most_common(1)[0][0]
    documents = [document for document, code in found.values() if code == language]
    faults["another language"] += len(found) - len(documents)
    dice.shuffle(documents)
    room, chosen = MAX_CHARACTERS - sum(map(len, held)), list[Example]()
    for document in documents[:size]:
        if len(document.text) <= room:
            chosen.append(document)
            room -= len(document.text)
        else:
            faults[f"past the pool's limit of {MAX_CHARACTERS:,} characters"] += 1
    reasons = ", ".join(f"{number:,} ({reason})" for reason, number in (+faults).most_common())
    left_out = f"; left out {reasons}" if reasons else ""
    if not language or not (chosen or held):
        raise OnomaError(f"no text to annotate in {', '.join(inputs)}{left_out}")
    log.info("took %s documents for the pool%s", f"{len(chosen):,}", left_out)
    return chosen, language


def _holds_tables(name: str) -> bool:
    if not (os.path.isdir(name) or name.startswith(("gs://", "s3://"))):
        return False
    from onoma.tables import layout
    from onoma.tables.folder import Folder

    return Folder.at(name).exists(layout.CLAIM)


def _from_tables(location: str, dice: random.Random) -> Iterator[Example]:
    from onoma.pipelines.store import Tables

    tables = Tables(location)
    files = tables.files("documents")
    for name in dice.sample(files, len(files)):
        for group in tables.folder.scan(name, ["doc_id", "title", "text"]):
            for row in group.to_pylist():
                yield Example(row["text"], (), row["doc_id"], bool(row["title"]))


def _from_archives(
    inputs: Sequence[str], settings: ReadSettings, dice: random.Random, faults: Counter[str]
) -> Iterator[Example]:
    if not inputs:
        return
    files = [file.url for file in list_files(inputs)]
    for item in read_articles(dice.sample(files, len(files)), settings):
        if isinstance(item, Reject):
            faults[item.reason] += 1
        elif not isinstance(item, Skipped):
            record, article = item
            name = record.external_id or record.url or record.source
            yield Example(article.text, (), name, bool(article.title))
