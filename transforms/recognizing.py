"""The whole recogniser as one transform, for text that a pipeline already has."""

import datetime
from collections.abc import Mapping
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from onoma.models.batches import BATCH_CHARACTERS
from onoma.models.languages import Language
from onoma.models.names.aliases import Aliases
from onoma.models.routing import Models
from onoma.transforms.counters import count
from onoma.transforms.tagging import ModelName


class RecognizeEntities(beam.PTransform[Any, Any]):
    """Finds the people, organisations, places and dates in each element.

    An element is a string, or a dict or row with `text` and, if known, its `date` of publication.
    Each gives a dict with the same keys, and with `language` and `entities`, a list of
    `onoma.models.Mention` whose offsets are into `text`. If `text` opens with the dict's
    `title`, that line is read as a headline.

        pipeline | beam.Create(["Ο κ. Σημίτης μίλησε χθες στη Βουλή."]) | RecognizeEntities("el")

    `language` and `model` are as for `TagTemporal`. Counters: `documents`, `mentions`,
    `documents_without_model`.
    """

    def __init__(
        self, language: str | None = None, model: ModelName = None, aliases: Aliases | None = None
    ) -> None:
        super().__init__()
        self.language, self.model, self.aliases = language, model, aliases

    def expand(self, documents: PCollection[Any]) -> PCollection[dict[str, Any]]:
        models = Models.choose(self.language, self.model)
        return (
            documents
            | "Check" >> beam.Map(_as_dict)
            | beam.BatchElements(BATCH_CHARACTERS, BATCH_CHARACTERS, element_size_fn=_size)
            | "Recognize" >> beam.FlatMap(recognize, models, self.aliases)
        )


def recognize(
    documents: list[dict[str, Any]], models: Models, aliases: Aliases | None
) -> list[dict[str, Any]]:
    """Copies of `documents` with their language and entities."""
    results: list[dict[str, Any]] = [document | {"entities": []} for document in documents]
    count("documents", len(results))
    hints = (document.get("language") for document in documents)
    for code, places in models.route((row["text"] for row in documents), hints).items():
        group = [results[place] for place in places]
        for document in group:
            document["language"] = code
        if not (recognizer := models.recognizer(code)):
            count("documents_without_model", len(group))
            continue
        texts = [document["text"] for document in group]
        dates = [_date(document.get("date"), recognizer.language) for document in group]
        titled = [bool(row.get("title")) and row["text"].startswith(row["title"]) for row in group]
        found = recognizer.tag(texts, dates, titled, aliases)
        count("mentions", sum(map(len, found)))
        for document, mentions in zip(group, found, strict=True):
            document["entities"] = mentions
    return results


def _as_dict(element: Any) -> dict[str, Any]:
    if isinstance(element, str):
        return {"text": element}
    if hasattr(element, "_asdict"):  # a beam.Row, or a named tuple as ReadFromCsv gives
        element = element._asdict()
    if isinstance(element, Mapping) and isinstance(element.get("text"), str):
        return dict(element)
    raise TypeError(
        f"RecognizeEntities takes strings, or dicts whose 'text' is one; got {element!r:.100}"
    )


def _size(document: dict[str, Any]) -> int:
    return len(document["text"]) + 1


def _date(value: object, language: Language) -> datetime.date | None:
    from onoma.models.temporal.published import publication_date

    if isinstance(value, datetime.datetime):
        return value.date()
    if value is None or isinstance(value, datetime.date):
        return value
    return publication_date([str(value)], language)
