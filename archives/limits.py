"""How much is read before an input is refused. Each limit is far above real use."""

MIB = 1 << 20

RECORD_BYTES = 32 * MIB
"""One page, text or row, decompressed. Common Crawl cuts its pages at 5 MiB."""
HEADER_BYTES = MIB
"""The headers of one WARC record, HTTP response or tar member."""
NESTING = 6
"""Containers and layers of compression around a record. A `.tar.gz` counts two."""
EXPANSION = 500
"""Bytes out for each stored byte. Under gzip, pages reach about 10 and a run of one byte 1,030."""
LONG_WINDOW_ALLOWANCE = 6
"""How many times further xz, zstd and Parquet may expand. They store a site's template once, so
short articles in a heavy template pass 400; a run of one byte passes 6,000."""
FREE_EXPANSION_BYTES = RECORD_BYTES + MIB
"""What a file may expand to whatever its ratio."""
DECOMPRESSOR_BYTES = 256 * MIB
"""The memory that an xz stream may ask for. `xz -9` needs 65 MiB."""
DAMAGED_PLACES = 1000
"""How often the reader of one unit looks for the next whole record."""
XML_TAGS = 2_000_000
"""In one item or page. A dense broadsheet in ALTO has 20,000."""
ISSUE_WORDS = 3_000_000
"""In the pages of one METS file, which are in memory together: 400 dense broadsheet pages."""
