"""Files in, articles out.

    list_files -> plan_units -> read_unit -> to_article      (`read_articles` runs all four)
    InputFile     Unit          Record       Article

Each format is a module of `formats/`; `page/` finds the article in a page of HTML.
"""

from typing import TYPE_CHECKING

import lazy_loader

from onoma.archives.article import Article
from onoma.archives.errors import InputError

if TYPE_CHECKING:
    from onoma.archives.listing import list_files
    from onoma.archives.reading import plan_units, read_unit
    from onoma.archives.records import InputFile, Record, Reject, Skipped, Unit
    from onoma.archives.settings import Columns, ReadSettings
    from onoma.archives.stripping import join_parts, read_articles, to_article, to_articles

__all__ = [
    "Article",
    "Columns",
    "InputError",
    "InputFile",
    "ReadSettings",
    "Record",
    "Reject",
    "Skipped",
    "Unit",
    "join_parts",
    "list_files",
    "plan_units",
    "read_articles",
    "read_unit",
    "to_article",
    "to_articles",
]

# Every command imports this package for InputError; few need the readers.
__getattr__, _, _ = lazy_loader.attach(
    __name__,
    submod_attrs={
        "listing": ["list_files"],
        "reading": ["plan_units", "read_unit"],
        "records": ["InputFile", "Record", "Reject", "Skipped", "Unit"],
        "settings": ["Columns", "ReadSettings"],
        "stripping": ["join_parts", "read_articles", "to_article", "to_articles"],
    },
)
