"""The GeoVirus corpus (Gritta et al. 2018): news articles with their place names."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from onoma.common.errors import OnomaError
from onoma.models.examples import Entity, Example


def read_geovirus(root: Element) -> Iterator[Example]:
    """The articles under an `<articles>` element, with a LOCATION for each place."""
    for article in root.iter("article"):
        if (text := article.findtext("text")) is None or article.find("locations") is None:
            raise OnomaError("an <article> lacks the <text> and <locations> that GeoVirus has")
        places = {_place(location, text) for location in article.iter("location")}
        yield Example(text, tuple(sorted(places)), article.findtext("source", ""))


def _place(location: Element, text: str) -> Entity:
    name, first, last = (location.findtext(tag, "").strip() for tag in ("name", "start", "end"))
    if first.isdecimal() and last.isdecimal():
        start, end = int(first) - 1, int(last) - 1  # The corpus counts characters from 1.
        if name and text[start:end] == name:
            return Entity(start, end, "LOCATION")
    raise OnomaError(f"the place {name!r} does not stand at {first}-{last} of its article")
