"""Which model tags which document."""

import hashlib
import os
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.metadata import version
from typing import TYPE_CHECKING

from onoma.common.errors import OnomaError
from onoma.models import load, shipped_languages
from onoma.models.languages.detection import detect_language
from onoma.models.loading import SHIPPED

if TYPE_CHECKING:
    from onoma.models import Recognizer


@dataclass(frozen=True)
class Models:
    """One model for all documents or, by default, the shipped model of each one's language."""

    language: str | None = None
    model: str | None = None
    """A path or URL that every worker can read."""
    digest: str | None = None
    """What `model` held when it was checked."""

    def checked(self) -> "Models":
        """The same choice, tied to the model as it is now. OnomaError if that is unusable."""
        if self.model is None:
            if self.language and self.language.lower() not in shipped_languages():
                load(self.language)
                raise OnomaError(f"{self.language} is a model file; give it as --model")
            return Models(self.language and self.language.lower())
        recognizer = load(self.model)
        code = recognizer.language.code
        if self.language and self.language.lower() != code:
            raise OnomaError(f"{self.model} is a model for {code!r}; leave --language out")
        where = os.path.abspath(self.model) if os.path.isfile(self.model) else self.model
        return replace(self, language=code, model=where, digest=recognizer.digest)

    def fingerprint(self) -> str:
        """Differs whenever the same text might get other mentions."""
        codes = [] if self.model else [self.language] if self.language else shipped_languages()
        found = hashlib.sha256(repr((version("onoma"), self.language, self.digest)).encode())
        for code in codes:
            found.update((SHIPPED / f"{code}.onoma").read_bytes())
        return found.hexdigest()[:16]

    def language_of(self, text: str, hint: str | None = None) -> str:
        return self.language or detect_language(text, hint)

    def recognizer(self, language: str) -> "Recognizer | None":
        """The model for documents in `language`, if there is one."""
        if self.model is None and language not in _shipped():
            return None
        return _load(self.model or language, self.digest)


_shipped = cache(shipped_languages)


@lru_cache(maxsize=8)
def _load(name: str, digest: str | None) -> "Recognizer":
    recognizer = load(name)
    if digest not in (None, recognizer.digest):
        raise OnomaError(f"{name} was replaced while the job ran; run again")
    return recognizer
