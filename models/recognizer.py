"""A whole recogniser: tokens, temporal patterns and an engine, as stages and as one call."""

import datetime
import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from onoma.common.errors import OnomaError
from onoma.common.files import write_whole
from onoma.common.garbage import collected_once
from onoma.models import model_file, sections
from onoma.models.arrays import Arrays, even_parts
from onoma.models.engines import engine_class
from onoma.models.engines.base import Engine
from onoma.models.languages import Language
from onoma.models.linking import link_mentions
from onoma.models.mentions import Mention, normalize
from onoma.models.spans import Ranges, Spans, TokenSpans
from onoma.models.temporal.patterns import Patterns
from onoma.models.temporal.rules import add_rule_dates
from onoma.models.text.dashes import part_at_dashes
from onoma.models.text.sentences import Splitter
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.tokens import Tokens
from onoma.models.text.wrapping import Unwrapped, unwrap

if TYPE_CHECKING:
    from onoma.models.names.aliases import Aliases

AT_ONCE = 1_500_000
"""About so many characters are tagged at once. The work for each batch, word and name then costs
little."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """A batch of documents on its way through the stages. Any process can take it further."""

    tokens: Tokens
    temporal: TokenSpans | None = None
    first: Arrays | None = None
    flowing: Unwrapped | None = None
    """The texts as they were read."""


@dataclass(frozen=True, eq=False)
class Recognizer:
    """Finds people, organisations, places and dates. It may be shared between threads.

    >>> from onoma.models import load
    >>> [(m.text, m.type) for m in load("el").tag(["Ο κ. Σημίτης μίλησε χθες στη Βουλή."])[0]]
    [('Σημίτης', 'PERSON'), ('χθες', 'DATE'), ('Βουλή', 'ORGANIZATION')]
    """

    tokenizer: Tokenizer
    patterns: Patterns
    engine: Engine
    card: dict[str, Any] = field(default_factory=dict)
    """Its sources, scores and licence."""

    @property
    def language(self) -> Language:
        return self.tokenizer.language

    @property
    def types(self) -> tuple[str, ...]:
        """The types that it was trained on. The language's rules may add DATE and TIME."""
        return self.engine.types

    @cached_property
    def digest(self) -> str:
        """Names this exact model: its language and the start of its file's SHA-256."""
        return self._name(self.to_bytes())

    def tag(
        self,
        texts: Sequence[str],
        dates: Sequence[datetime.date | None] | None = None,
        titled: Sequence[bool] | None = None,
        aliases: "Aliases | None" = None,
        credits: Sequence[Ranges] | None = None,
    ) -> list[list[Mention]]:
        """The mentions of each text, which is a whole document, hard-wrapped or not.

        `dates` are the days of publication, against which «χθες» gets its value. `titled` says
        whose first line is a headline. `credits` are each text's by-lines and agency credits, as
        pairs of offsets: nothing in them is a mention.
        """
        if isinstance(texts, str):
            raise TypeError("tag takes a list of texts; for one, call tag([text])[0]")
        texts = list(texts)
        for name, given in (("dates", dates), ("titled", titled), ("credits", credits)):
            if given is not None and len(given) != len(texts):
                raise ValueError(f"{len(texts)} texts, but {len(given)} values in {name}")
        mentions = []
        for part in even_parts(np.fromiter(map(len, texts), np.int64, len(texts)) + 1, AT_ONCE):
            own: list[Any] = [None if v is None else v[part] for v in (dates, titled, credits)]
            mentions += self._tag(texts[part], aliases, *own)
        return mentions

    def find(
        self, texts: Sequence[str], titled: Sequence[bool] | None = None, rules: bool = True
    ) -> Spans:
        """The four stages, on one batch: spans with no names or values yet."""
        return self._find(texts, titled, rules)[0]

    def tokenize(self, texts: Sequence[str], titled: Sequence[bool] | None = None) -> Analysis:
        """Cut the texts into tokens and sentences. Hard-wrapped lines are read as paragraphs."""
        flowing = unwrap(texts, self.language, titled)
        tokens = flowing.printed_tokens(self.tokenizer(flowing.texts, titled))
        return Analysis(tokens, flowing=flowing)

    def tag_temporal(self, analysis: Analysis) -> Analysis:
        """Match the temporal patterns."""
        return replace(analysis, temporal=self.patterns.match(analysis.tokens))

    def first_pass(self, analysis: Analysis) -> Analysis:
        """Score each token by the words around it."""
        if analysis.temporal is None:
            raise ValueError("the first pass comes after tag_temporal")
        if sections.cuts(analysis.tokens):
            return replace(analysis, first={})  # The scores of a huge document are not kept.
        return replace(analysis, first=self.engine.first_pass(analysis.tokens, analysis.temporal))

    def second_pass(self, analysis: Analysis, rules: bool = True) -> Spans:
        """Decide on the mentions. Without `rules`, dates that only a rule finds are left out."""
        if analysis.temporal is None or analysis.first is None:
            raise ValueError("the second pass comes after the first")
        if edges := sections.cuts(analysis.tokens):
            parts = sections.sections(analysis.tokens, analysis.temporal, edges)
            spans = sections.joined([(low, self._both_passes(t, m)) for low, t, m in parts])
        else:
            spans = self.engine.second_pass(analysis.tokens, analysis.temporal, analysis.first)
        if self.tokenizer.splitter.rules:
            spans = part_at_dashes(analysis.tokens, spans)
        if rules:
            spans = add_rule_dates(analysis.tokens, spans, self.language, "DATE" in self.types)
        return analysis.tokens.locate(spans)

    def to_bytes(self) -> bytes:
        """The model file."""
        settings, arrays = self.engine.parts()
        header: dict[str, Any] = {
            "card": self.card,
            "language": self.language.code,
            "engine": self.engine.name,
            "settings": settings,
            "temporal": self.patterns.to_json(),
        }
        if self.tokenizer.splitter.rules:
            header["sentence_rules"] = True
        return model_file.pack(header, {**arrays, "splitter": self.tokenizer.splitter.weights})

    @classmethod
    def from_bytes(cls, content: bytes, name: str = "the model") -> Self:
        """The inverse of `to_bytes`; `name` is for error messages."""
        header, arrays = model_file.unpack(content, name)
        try:
            language, engine = Language(header["language"]), engine_class(header["engine"])
            splitter = Splitter(arrays.pop("splitter"), header.get("sentence_rules", False))
            recognizer = cls(
                Tokenizer(language, splitter, engine.plain_tokens),
                Patterns.from_json(header["temporal"], language),
                engine.from_parts(header["settings"], arrays, language),
                header["card"],
            )
        except KeyError as error:
            raise OnomaError(f"{name} is damaged: it lacks {error}; train it again") from error
        vars(recognizer)["digest"] = recognizer._name(content)
        return recognizer

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to a path or an fsspec URL. No reader meets half of it."""
        from fsspec.core import url_to_fs

        files, target = url_to_fs(os.fspath(path))
        if "file" in files.protocol:
            write_whole(Path(target), self.to_bytes())
            return
        files.makedirs(target.rpartition("/")[0], exist_ok=True)
        files.pipe_file(partial := f"{target}.{os.getpid()}.partial", self.to_bytes())
        files.mv(partial, target)

    @collected_once()
    def _tag(
        self,
        texts: Sequence[str],
        aliases: "Aliases | None",
        dates: Sequence[datetime.date | None] | None,
        titled: Sequence[bool] | None,
        credits: Sequence[Ranges] | None,
    ) -> list[list[Mention]]:
        spans, flowing = self._find(texts, titled, True)
        if credits is not None:
            spans = spans.outside(credits)
        named = normalize(texts, spans, self.language, dates, aliases, flowing)
        return link_mentions(texts, named, self.language, dates, aliases).per_document()

    def _find(
        self, texts: Sequence[str], titled: Sequence[bool] | None, rules: bool
    ) -> tuple[Spans, Unwrapped | None]:
        analysis = self.first_pass(self.tag_temporal(self.tokenize(texts, titled)))
        return self.second_pass(analysis, rules), analysis.flowing

    def _both_passes(self, tokens: Tokens, temporal: TokenSpans) -> TokenSpans:
        return self.engine.second_pass(tokens, temporal, self.engine.first_pass(tokens, temporal))

    def _name(self, content: bytes) -> str:
        return f"{self.language.code}-{hashlib.sha256(content).hexdigest()[:12]}"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes(),)
