"""Small archives of marked texts, linked as the job links them."""

import datetime

import pyarrow as pa

from onoma.models import linking
from onoma.models.languages import Language
from onoma.models.mentions import normalize
from tests.models.names.marking import unmark

DAY = datetime.date(2000, 6, 1)


def documents(marked, language="el", dates=None, aliases=None, doubtful=(), sure=0.98):
    """The table that linking reads. Mentions in the documents `doubtful` have a low confidence."""
    dates = [DAY] * len(marked) if dates is None else dates
    texts, spans = unmark(marked)
    spans.confidence[:] = [0.5 if at in doubtful else sure for at in spans.document]
    mentions = normalize(texts, spans, Language(language), dates, aliases)
    return pa.table(
        {
            "document": pa.array(range(len(texts)), pa.int64()),
            "published": pa.array(dates, pa.date32()),
            "language": pa.array([language] * len(texts), pa.string()),
            "names": linking.describe_mentions(mentions, Language(language))[0],
        }
    )


def tagged(*marked, language="el", aliases=None):
    """The entity ids of each text's mentions, as the tagger links them."""
    texts, spans = unmark(marked)
    dates, language = [DAY] * len(texts), Language(language)
    mentions = normalize(texts, spans, language, dates, aliases)
    linked = linking.link_mentions(texts, mentions, language, dates, aliases)
    return [[mention.entity_id for mention in found] for found in linked.per_document()]


def link_table(table, aliases=None):
    proposals = linking.link_blocks(linking.to_blocks(table), None, aliases)
    return linking.choose(table, proposals, aliases).to_pylist()


def link(*marked, aliases=None, **options):
    """The link of each document's first name."""
    table = documents(marked, aliases=aliases, **options)
    return [links[0] for links in link_table(table, aliases)]


def groups(*marked, **options):
    """For each document's first name, the first document whose first name has its entity."""
    ids = [found["entity_id"] for found in link(*marked, **options)]
    return [ids.index(id) for id in ids]
