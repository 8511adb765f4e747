"""How the page classifier is made: `python -m onoma.pipelines.recipes pages --data D`.

corpus -> labels -> lessons (with those of `invented`) -> training
"""

import argparse
import json
from pathlib import Path

_ABOUT = {
    "built_by": "python -m onoma.pipelines.recipes pages",
    "licence": "Apache-2.0; weights only, with no text of any page",
    "sources": [
        "scrapinghub/article-extraction-benchmark (MIT)",
        "Greek pages of the DAnIEL corpus, from rundimeco/waddle (the pages are their publishers')",
        "test pages of flairNLP/fundus (the pages are their publishers')",
        "evaluation pages of adbar/trafilatura (the pages are their publishers')",
        "invented pages: pipelines/recipes/pages/invented",
    ],
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, required=True, help="the folder of public corpora")


def build(arguments: argparse.Namespace) -> None:
    """Write the classifier's weights and the list of first names."""
    from threadpoolctl import threadpool_limits

    from onoma.archives.page.classifier import WEIGHTS
    from onoma.pipelines.recipes.pages.corpus import CORPORA, gold_pages
    from onoma.pipelines.recipes.pages.first_names import write_first_names
    from onoma.pipelines.recipes.pages.lessons import lessons
    from onoma.pipelines.recipes.pages.training import train

    write_first_names(arguments.data)
    pages = (page for corpus in CORPORA for page in gold_pages(corpus, arguments.data))
    with threadpool_limits(1):
        networks = train(lessons(pages))
    lists = [[array.astype(float).round(4).tolist() for array in network] for network in networks]
    WEIGHTS.write_text(json.dumps(_ABOUT | {"networks": lists}, separators=(",", ":")) + "\n")
    print(f"wrote {WEIGHTS}")
