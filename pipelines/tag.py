"""Tagging in this process, a batch at a time, with no Beam and no tables."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from onoma.archives import Article, Record, Reject
from onoma.models import markup
from onoma.models.batches import batches
from onoma.models.bylines import author_names
from onoma.models.languages import Language
from onoma.models.mentions import Mention
from onoma.models.recognizer import AT_ONCE, Recognizer
from onoma.models.routing import Models

if TYPE_CHECKING:
    from onoma.models.names.aliases import Aliases


class Document(NamedTuple):
    """An article with its mentions."""

    id: str
    article: Article
    date: datetime.date | None
    recognizer: Recognizer
    mentions: list[Mention]


@dataclass(frozen=True)
class Tagger:
    """Tags articles in their order, each with the model of its language."""

    models: Models
    date: datetime.date | None = None
    """The day of publication. It outranks what a page says, but not a row's date column."""
    aliases: "Aliases | None" = None

    def tag(
        self, articles: Iterable[tuple[Record, Article]], reject: Callable[[Reject], None]
    ) -> Iterator[list[Document]]:
        """Yield batches of documents. An article in a language with no model goes to `reject`."""
        for batch in batches(articles, lambda pair: len(pair[1].body), AT_ONCE):
            texts = (article.text for _, article in batch)
            documents: dict[int, Document] = {}
            for code, places in self.models.route(texts, (a.language for _, a in batch)).items():
                if recognizer := self.models.recognizer(code):
                    documents |= zip(
                        places, self._tag([batch[at] for at in places], recognizer), strict=True
                    )
                    continue
                remedy = f"no model ships for {code!r}; give --model, or --language to force one"
                for record, _ in map(batch.__getitem__, places):
                    reject(Reject(record.source, record.file, "unsupported_language", remedy))
            yield [documents[place] for place in sorted(documents)]

    def _tag(self, pairs: list[tuple[Record, Article]], recognizer: Recognizer) -> list[Document]:
        dates = [self._published(*pair, recognizer.language) for pair in pairs]
        found = recognizer.tag(
            [article.text for _, article in pairs],
            dates,
            [bool(article.title) for _, article in pairs],
            self.aliases,
            [article.credits for _, article in pairs],
        )
        return [
            Document(record.external_id or record.source, article, date, recognizer, mentions)
            for (record, article), date, mentions in zip(pairs, dates, found, strict=True)
        ]

    def _published(
        self, record: Record, article: Article, language: Language
    ) -> datetime.date | None:
        if self.date:
            article = replace(article, date_candidates=(record.date,) if record.date else ())
        if not article.date_candidates:
            return self.date
        from onoma.models.temporal.published import publication_date

        return publication_date(article.date_candidates, language) or self.date


def render(documents: list[Document], format: str, colour: bool = False) -> Iterator[str | bytes]:
    """Each document as "pretty", "muc" or "conll", or as "jsonl" in UTF-8."""
    if format == "conll":
        # Each model has its own tokens; they are made a batch at a time and taken in order.
        columns = {
            recognizer: markup.conll(
                recognizer.tokenize([document.article.text for document in group]).tokens,
                [document.mentions for document in group],
            )
            for recognizer, group in _by_model(documents).items()
        }
        yield from (next(columns[document.recognizer]) for document in documents)
        return
    for identifier, article, date, recognizer, mentions in documents:
        if format == "muc":
            yield markup.muc(article.text, mentions, identifier)
        elif format == "jsonl":
            yield markup.json_bytes(
                article.text,
                mentions,
                identifier,
                url=article.url,
                title=article.title,
                date=date,
                authors=author_names(article.authors, recognizer.language) or None,
                section=article.section,
                language=recognizer.language.code,
            )
        else:
            yield _heading(article, date) + markup.pretty(article.text, mentions, colour)


def _heading(article: Article, date: datetime.date | None) -> str:
    """A line with the date and address that were read with the article, if it came with any."""
    facts = [str(fact) for fact in (article.date_candidates and date, article.url) if fact]
    return markup.printable(f"# {' '.join(facts)}") + "\n" if facts else ""


def _by_model(documents: list[Document]) -> dict[Recognizer, list[Document]]:
    groups = defaultdict(list)
    for document in documents:
        groups[document.recognizer].append(document)
    return groups
