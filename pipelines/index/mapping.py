"""The index's definition for OpenSearch and Elasticsearch. It needs no plug-in."""

from typing import Any

NAME_FIELDS = {"PERSON": "people", "ORGANIZATION": "organizations", "LOCATION": "locations"}
OTHER_NAMES = "other_names"
ANALYZERS = {"en": "english", "es": "spanish", "pt": "portuguese"}
"""The server's analyser for each `text_<language>`. `text` itself has the Greek one."""

# Lucene refuses a term of over 32,766 bytes, and a character has at most four.
_KEYWORD = {"type": "keyword", "ignore_above": 8_000}


def definition() -> dict[str, Any]:
    """The body of the request that creates the index."""
    words = {"type": "text", "analyzer": "onoma_greek"}
    names = {**_KEYWORD, "fields": {"words": words}}
    properties = {
        **dict.fromkeys(("doc_id", "external_id", "source", "url", "language"), _KEYWORD),
        "published": {"type": "date", "format": "strict_date"},
        "authors": names,
        "section": _KEYWORD,
        "pages": {"type": "integer"},
        "ocr_confidence": {"type": "float"},
        "title": words,
        "text": words,
        **{f"text_{code}": {"type": "text", "analyzer": name} for code, name in ANALYZERS.items()},
        "entity_ids": _KEYWORD,
        **dict.fromkeys((*NAME_FIELDS.values(), OTHER_NAMES), names),
        "dates": {"type": "date_range", "format": "strict_date"},
        "places": _KEYWORD,
        "coordinates": {"type": "geo_point"},
    }
    return {
        "settings": {"analysis": _greek()},
        "mappings": {"dynamic": "strict", "properties": properties},
    }


def _greek() -> dict[str, Any]:
    """Greek words are folded and stemmed; words in Latin letters are only folded."""
    return {
        "filter": {
            "greek_case": {"type": "lowercase", "language": "greek"},
            "greek_stems": {"type": "stemmer", "language": "greek"},
        },
        "analyzer": {
            "onoma_greek": {
                "tokenizer": "standard",
                "filter": ["greek_case", "asciifolding", "greek_stems"],
            }
        },
    }
