"""Which model tags which document."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from onoma.common.errors import OnomaError
from onoma.common.packages import package_digest
from onoma.models.loading import _open, load, shipped_languages

if TYPE_CHECKING:
    from onoma.models.recognizer import Recognizer

AUTO = "auto"


@dataclass(frozen=True)
class Models:
    """Each document goes to the model of its language: the user's own, or else the shipped one."""

    language: str | None = None
    """That of every document. With None, it is detected."""
    model: str | None = None
    """A shipped model's name, or a path or URL that every worker can read."""
    own_language: str | None = None
    digest: str | None = None
    """What `model` held when it was chosen."""

    @classmethod
    def choose(
        cls, language: str | None = None, model: str | os.PathLike[str] | None = None
    ) -> "Models":
        """The models that these options ask for. OnomaError if they cannot be used."""
        code = None if not language or language.lower() == AUTO else language.lower()
        if not model or (name := os.fspath(model)) == AUTO:
            if language and code and code not in shipped_languages():
                load(language)
                raise OnomaError(f"{language} is a model, not a language; give it as --model")
            return cls(code)
        recognizer = load(name)
        own = recognizer.language.code
        if code not in (None, own):
            raise OnomaError(
                f"{name} is a model for {own!r}, not {code!r}; give --language auto or --model auto"
            )
        where = os.path.abspath(name) if os.path.isfile(name) else name
        # The detector knows languages by two letters, so it would never find a dialect's code.
        return cls(code if len(own) == 2 else own, where, own, recognizer.digest)

    def fingerprint(self) -> str:
        """Differs whenever the same text might get other mentions."""
        return f"{package_digest('onoma.models')} {self.language} {self.digest}"

    def route(self, texts: Iterable[str], hints: Iterable[str | None]) -> dict[str, list[int]]:
        """The places of the texts in each language. `hints` are what their sources declare."""
        from onoma.models.languages.detection import detect_language

        # A text goes past the user's own model only if it is surely in another language.
        known = [self.own_language] if self.own_language else []
        places = defaultdict(list)
        for place, (text, hint) in enumerate(zip(texts, hints, strict=True)):
            places[self.language or detect_language(text, hint, known)].append(place)
        return places

    def recognizer(self, language: str) -> "Recognizer | None":
        """The model for documents in `language`, if there is one."""
        if self.model and language == self.own_language:
            return _load(self.model, self.digest)
        return _load(language, None) if language in _shipped() else None


def release_models() -> None:
    """Free the memory of the models that only these caches hold."""
    _load.cache_clear()
    _open.cache_clear()


_shipped = cache(shipped_languages)


@lru_cache(maxsize=8)
def _load(name: str, digest: str | None) -> "Recognizer":
    recognizer = load(name)
    if digest not in (None, recognizer.digest):
        raise OnomaError(f"{name} was replaced while the job ran; run again")
    return recognizer
