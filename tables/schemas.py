"""The columns of the tables. docs/tables.md says what each one means."""

import pyarrow as pa

DOCUMENTS = pa.schema(
    [
        ("doc_id", pa.string()),
        ("external_id", pa.string()),
        ("source", pa.string()),
        ("url", pa.string()),
        ("title", pa.string()),
        ("published", pa.date32()),
        ("language", pa.string()),
        ("text", pa.string()),
        ("model", pa.string()),
    ]
)
MENTIONS = pa.schema(
    [
        ("doc_id", pa.string()),
        ("start_char", pa.int32()),
        ("end_char", pa.int32()),
        ("text", pa.string()),
        ("type", pa.string()),
        ("confidence", pa.float32()),
        ("sentence", pa.int32()),
        ("in_title", pa.bool_()),
        ("name", pa.string()),
        ("entity_id", pa.string()),
        ("value", pa.string()),
        ("date_start", pa.date32()),
        ("date_end", pa.date32()),
    ]
)
ENTITIES = pa.schema(
    [
        ("entity_id", pa.string()),
        ("type", pa.string()),
        ("name", pa.string()),
        ("variants", pa.list_(pa.string())),
        ("mentions", pa.int64()),
        ("documents", pa.int64()),
        ("first_seen", pa.date32()),
        ("last_seen", pa.date32()),
    ]
)
REJECTS = pa.schema(
    [
        ("source", pa.string()),
        ("reason", pa.string()),
        ("detail", pa.string()),
        ("file", pa.string()),
    ]
)
CHANGES = pa.schema([("run", pa.int32()), ("doc_id", pa.string()), ("change", pa.string())])

TABLES = {
    "documents": DOCUMENTS,
    "mentions": MENTIONS,
    "entities": ENTITIES,
    "rejects": REJECTS,
    "changes": CHANGES,
}

# The rest is internal: what batches hold between stages, and what the nightly job keeps.

CAPTURES = pa.schema(
    [
        *(DOCUMENTS.field(name) for name in ("doc_id", "external_id", "source", "url", "title")),
        DOCUMENTS.field("text"),
        ("file", pa.string()),
        ("captured", pa.timestamp("us", "UTC")),
        ("part", pa.int64()),
        ("declared_language", pa.string()),
        ("date_candidates", pa.list_(pa.string())),
        ("marks", pa.list_(pa.int64())),
        ("digest", pa.int64()),
    ]
)
"""An article, or a part of one, as read. An exclusion list finds it by its `marks`."""

SPAN = pa.struct(
    [MENTIONS.field(name) for name in ("start_char", "end_char", "type", "confidence", "sentence")]
)
"""What the model found, before aliases had their say."""

MENTION = pa.struct([field for field in MENTIONS if field.name != "doc_id"])

DETAILS = pa.schema(
    [
        *(field for field in CAPTURES if field.name not in ("external_id", "url", "title", "text")),
        ("spans", pa.list_(SPAN)),
        ("mention_count", pa.int32()),
    ]
)
"""What redoing a document needs besides its row in `documents`."""

TALLIES = pa.schema(
    [
        ("slot", pa.int32()),
        *(MENTIONS.field(name) for name in ("entity_id", "type", "name", "text")),
        *(ENTITIES.field(name) for name in ("mentions", "documents", "first_seen", "last_seen")),
    ]
)
"""Counts for one printed form of an entity. A document counts under the first form it uses."""
