"""Names in, entities out: one entity for one person, body or place across an archive.

`describe_mentions` lists a document's names. `to_blocks` sends each to the blocks of the names that
it may be confused with, `link_blocks` decides within each block, and `choose` gives every name its
entity. `link_mentions` does it all for documents on their own. docs/linking.md explains the method.
"""

from onoma.models.linking.blocks import BLOCK_ROWS, to_blocks
from onoma.models.linking.choosing import LINK, choose
from onoma.models.linking.deciding import PROPOSALS, link_blocks
from onoma.models.linking.description import NAME, describe_mentions
from onoma.models.linking.periods import evidence, periods
from onoma.models.linking.tagging import link_mentions

__all__ = [
    "BLOCK_ROWS",
    "LINK",
    "NAME",
    "PROPOSALS",
    "choose",
    "describe_mentions",
    "evidence",
    "link_blocks",
    "link_mentions",
    "periods",
    "to_blocks",
]
