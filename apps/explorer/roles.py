"""The roles that articles give a person: the words such as «υπουργός Υγείας» before the name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from onoma.models.languages import Language
from onoma.models.names.grammar import case_forms
from onoma.models.text.tokenizer import fold
from onoma.pipelines.index.documents import Document

ARTICLES = 100
"""How many are read: enough to rank the few roles that a person has."""
MENTIONS = 3
"""In each. A role is given when a person is introduced."""
REACH = 80
"""Characters before the name, enough for «τον πρώην υπουργό Εθνικής Άμυνας κ.»."""
_TOKEN = re.compile(r"(?:\w\.){2,}|\w+(?:-\w+)*|\S")
"""An acronym with its stops, a word, or a sign."""


class _Words(NamedTuple):
    """Each by its folded forms."""

    roles: dict[str, str]
    before: dict[str, str]
    """Such as «πρώην»."""
    joining: set[str]
    """Such as «της», between a role and what it is of."""
    titles: set[str]
    articles: set[str]


def roles(documents: Iterable[Document], entity_id: str) -> list[tuple[str, int]]:
    """Each role with the number of `documents` that give it, commonest first."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        language = Language(document.language or "")
        given = {role_in(text, language) for text in _introductions(document, entity_id)}
        for key, role in {_folded(role, language): role for role in given if role}.items():
            spellings[key][role] += 1
    counts = {each.most_common(1)[0][0]: each.total() for each in spellings.values()}
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))


def role_in(before: str, language: Language) -> str | None:
    """The role that `before` gives to a name that follows it, in the nominative.

    >>> role_in("με τον πρώην υπουργό Εθνικής Άμυνας, κ. ", Language("el"))
    'πρώην υπουργός Εθνικής Άμυνας'
    >>> role_in("ο σύμβουλος του κ. ", Language("el"))
    """
    known = _words(language)
    words = [(word, _folded(word, language)) for word in _TOKEN.findall(before)]
    keys = [key for _, key in words[-2:]]
    if keys[1:] == ["."] and keys[0] in known.titles:
        words.pop()
    while words and (words[-1][0] == "," or words[-1][1] in known.titles):
        words.pop()
    # After «του» the name is whose adviser it is, and after «Ο» a new sentence has begun.
    if not words or words[-1][1] in known.joining or words[-1][1] in known.articles:
        return None
    role: list[str] = []
    while words and words[-1][1] not in known.roles:
        word, key = words.pop()
        if not (word[0].isupper() or key in known.joining):
            return None
        role.insert(0, word)
    if not words:
        return None
    role.insert(0, known.roles[words.pop()[1]])
    while words and words[-1][1] in known.before:
        role.insert(0, known.before[words.pop()[1]])
    return " ".join(role)


def _introductions(document: Document, entity_id: str) -> Iterator[str]:
    """What stands before each of the first mentions, back to the last person or line end."""
    after, left = 0, MENTIONS
    for mention in document.mentions:
        if mention.entity_id == entity_id and (left := left - 1) >= 0:
            start = max(after, mention.start_char - REACH)
            yield document.text[start : mention.start_char].rpartition("\n")[2]
        if mention.type == "PERSON":
            after = mention.end_char


@lru_cache(50_000)
def _folded(text: str, language: Language) -> str:
    return fold([text], language)[0]


@cache
def _words(language: Language) -> _Words:
    def forms(words: Iterable[str]) -> dict[str, str]:
        keys = {_folded(word, language): word for word in words}
        return {
            form: word for key, word in keys.items() for form in case_forms(key, language)
        } | keys

    names, own = language.data("names"), language.data("roles")
    listed = " ".join([*language.data("linking").get("roles", {}).values(), own.get("more", "")])
    others = own.get("not", "").split()
    return _Words(
        forms(role for role in [*names.get("roles", []), *listed.split()] if role not in others),
        forms(own.get("before", "").split()),
        {_folded(word, language) for word in own.get("joining", "").split()},
        *(
            {_folded(word, language) for each in names.get(table, {}).values() for word in each}
            for table in ("titles", "articles")
        ),
    )
