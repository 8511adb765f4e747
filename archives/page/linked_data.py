"""What a page's JSON-LD says of its article."""

import json
import re
from typing import Any

_MOST_JSON = 1_000_000  # characters; it keeps a hostile page cheap
_NOT_THE_ARTICLE = re.compile(
    "Comment|Image|Video|Audio|WebSite|Organi[sz]ation|Person|List|Action|Product|Event"
)
_ARTICLE = re.compile("Article|Posting|Report|Review|Recipe")
_STRING_FIELD = re.compile(r'"(datePublished|headline)"\s*:\s*"([^"\\]{8,300})"\s*[,}]')
_AUTHOR = re.compile(r'"author"\s*:[\s\[]*\{[^{}]{0,300}?"name"\s*:\s*"([^"\\]{1,100})"')
_SURROGATES = re.compile(
    r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE
)  # keeps a pair, and drops half of one

Thing = dict[str, Any]


class LinkedData:
    """The objects that may describe the article, those with a headline first."""

    def __init__(self, scripts: list[str]) -> None:
        self._named: dict[str, Thing] = {}
        self._things: list[Thing] = []
        self._trail: list[Any] = []
        allowance = _MOST_JSON
        for source in scripts:
            if (allowance := allowance - len(source)) < 0:
                break
            self._gather([_parse(source)])
        self._things.sort(key=lambda thing: "headline" not in thing)

    def _gather(self, pending: list[Any]) -> None:
        for thing in pending:
            if isinstance(thing, list):
                pending += thing
            elif isinstance(thing, dict):
                pending += [thing.get("@graph"), thing.get("mainEntity")]
                if "name" in thing and isinstance(thing.get("@id"), str):
                    self._named.setdefault(thing["@id"], thing)
                if thing.get("@type") == "BreadcrumbList":
                    self._trail = self._trail or _listed(thing.get("itemListElement"))
                elif not _NOT_THE_ARTICLE.search(str(thing.get("@type"))):
                    self._things.append(thing)

    @property
    def is_article(self) -> bool:
        return any(_ARTICLE.search(str(thing.get("@type"))) for thing in self._things)

    def strings(self, key: str) -> list[str]:
        """The values of `key` that are text."""
        values = [value for thing in self._things if key in thing for value in _listed(thing[key])]
        return [value for value in values if value and isinstance(value, str)]

    def names(self, key: str) -> list[tuple[str, bool]]:
        """Who the first object with `key` names there, and whether each may be a person."""
        for thing in self._things:
            if found := list(filter(None, map(self._name, _listed(thing.get(key))))):
                return found
        return []

    def _name(self, who: Any) -> tuple[str, bool] | None:
        if isinstance(who, str):
            who = self._named.get(who, {"name": who})
        if not isinstance(who, dict):
            return None
        who = who if "name" in who else self._named.get(str(who.get("@id")), who)
        parts = _listed(who.get("name")) or [who.get("givenName"), who.get("familyName")]
        name = (", " if who.get("name") else " ").join(p for p in parts if isinstance(p, str))
        return (name, "Organi" not in str(who.get("@type"))) if name else None

    @property
    def trail(self) -> list[str]:
        """The names in the breadcrumbs."""
        steps = (step for step in self._trail if isinstance(step, dict))
        named = (self._name(step if "name" in step else step.get("item")) for step in steps)
        return [name for name, _ in filter(None, named)]

    @property
    def body(self) -> str:
        """The article's text, or that of all the posts of a live blog."""
        for thing in self._things:
            parts = [thing, *_listed(thing.get("liveBlogUpdate"))]
            texts = (part.get("articleBody") for part in parts if isinstance(part, dict))
            if text := "\n".join(text for text in texts if isinstance(text, str)):
                return text
        return ""


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _parse(source: str) -> Any:
    if "\\ud" in source or "\\uD" in source:  # a text that was clipped in the middle of an emoji
        source = _SURROGATES.sub(r"\1", source)
    try:
        return json.loads(source, strict=False)
    except (ValueError, RecursionError):  # templates often write it with a stray quote or comma
        return dict(reversed(_STRING_FIELD.findall(source))) | {
            "author": _AUTHOR.findall(source)[:1]
        }
