"""The columns of the tables. docs/tables.md says what each one means."""

import pyarrow as pa


def _schema(**columns: pa.DataType) -> pa.Schema:
    return pa.schema(list(columns.items()))


_TEXT, _TEXTS, _DAY, _MOMENT = (
    pa.string(),
    pa.list_(pa.string()),
    pa.date32(),
    pa.timestamp("us", "UTC"),
)
_HASH = pa.int64()

DOCUMENTS = _schema(
    doc_id=_TEXT,
    external_id=_TEXT,
    source=_TEXT,
    url=_TEXT,
    title=_TEXT,
    published=_DAY,
    language=_TEXT,
    text=_TEXT,
    model=_TEXT,
    authors=_TEXTS,
    section=_TEXT,
    pages=pa.list_(pa.int32()),
    ocr_confidence=pa.float32(),
)
MENTIONS = _schema(
    doc_id=_TEXT,
    start_char=pa.int32(),
    end_char=pa.int32(),
    text=_TEXT,
    type=_TEXT,
    confidence=pa.float32(),
    sentence=pa.int32(),
    in_title=pa.bool_(),
    name=_TEXT,
    entity_id=_TEXT,
    value=_TEXT,
    date_start=_DAY,
    date_end=_DAY,
)
ENTITIES = _schema(
    entity_id=_TEXT,
    type=_TEXT,
    name=_TEXT,
    variants=_TEXTS,
    mentions=pa.int64(),
    documents=pa.int64(),
    first_seen=_DAY,
    last_seen=_DAY,
    wikidata_id=_TEXT,
    geonames_id=pa.int64(),
    latitude=pa.float64(),
    longitude=pa.float64(),
    country=_TEXT,
)
NAMES = _schema(name_id=_TEXT, name=_TEXT, entity_id=_TEXT, mentions=pa.int64(), reason=_TEXT)
CAPTURES = _schema(
    doc_id=_TEXT,
    status=_TEXT,
    external_id=_TEXT,
    source=_TEXT,
    url=_TEXT,
    title=_TEXT,
    captured=_MOMENT,
    text=_TEXT,
)
REJECTS = _schema(source=_TEXT, reason=_TEXT, detail=_TEXT, file=_TEXT)
CHANGES = _schema(run=pa.int32(), doc_id=_TEXT, change=_TEXT)

TABLES = {
    "documents": DOCUMENTS,
    "mentions": MENTIONS,
    "entities": ENTITIES,
    "names": NAMES,
    "captures": CAPTURES,
    "rejects": REJECTS,
    "changes": CHANGES,
}

# The rest is internal: what batches hold between stages, and what the nightly job keeps.

KEYS = _schema(
    doc_id=_TEXT,
    status=_TEXT,
    missing=pa.int8(),
    captured=_MOMENT,
    first_seen=_MOMENT,
    marks=pa.list_(_HASH),
    source=_TEXT,
    file_hash=_HASH,
    own_id=_TEXT,
    own_mark=_HASH,
    record_mark=_HASH,
    id_mark=_HASH,
    address=_HASH,
    rule=pa.int8(),
    version=pa.int64(),
    part=pa.int64(),
    is_page=pa.bool_(),
    stated=_DAY,
    heading=_HASH,
    wording=_HASH,
    body=_HASH,
    content=_HASH,
    words=pa.int32(),
    opening=_HASH,
    ends=pa.bool_(),
    sketch=pa.binary(),
)
"""What captures are compared by, with no text. `keys.Key` explains each column."""

ARTICLES = pa.schema(
    [
        *(DOCUMENTS.field(name) for name in ("external_id", "url", "title", "text")),
        *(DOCUMENTS.field(name) for name in ("section", "pages", "ocr_confidence")),
        ("file", _TEXT),
        ("declared_language", _TEXT),
        ("date_candidates", _TEXTS),
        ("bylines", _TEXTS),
        ("credits", pa.list_(pa.list_(pa.int32()))),
        *KEYS,
    ]
)
"""A capture of an article, or of a part of one, as it was read."""

SPAN = pa.struct(
    [MENTIONS.field(name) for name in ("start_char", "end_char", "type", "confidence", "sentence")]
)
"""What the model found, before aliases had their say."""

MENTION = pa.struct([field for field in MENTIONS if field.name != "doc_id"])


def conform(rows: pa.Table, schema: pa.Schema) -> pa.Table:
    """The columns of `schema`, with nulls for those that `rows` lack."""
    held = set(rows.column_names)
    columns = [rows[f.name] if f.name in held else pa.nulls(len(rows), f.type) for f in schema]
    return pa.table(columns, schema=schema)


def whole(column: pa.ChunkedArray) -> pa.Array:
    """A column as one array. `combine_chunks` would copy it even if it is one already."""
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def size_in_bytes(rows: pa.Table) -> int:
    """About `nbytes`, which takes three times as long to find."""
    return sum(map(pa.ipc.get_record_batch_size, rows.to_batches()))


def put(rows: pa.Table, **columns: pa.Array | pa.ChunkedArray) -> pa.Table:
    """`rows` with these columns added or replaced."""
    for name, column in columns.items():
        at = rows.schema.get_field_index(name)
        rows = rows.append_column(name, column) if at < 0 else rows.set_column(at, name, column)
    return rows
