"""Makes the knowledge table's three files.

pip install '.[gazetteer]'
apt-get install unicode-cldr-core hunspell-el wamerican wspanish wportuguese
npm install name-suggestion-index
python -m onoma.pipelines.recipes knowledge --data DATA
"""

import argparse
import logging
from pathlib import Path

from onoma.models.knowledge.table import FOLDER
from onoma.pipelines.recipes.knowledge import additions, bodies, greece, people, places, wikidata
from onoma.pipelines.recipes.knowledge.catalogue import Catalogue
from onoma.pipelines.recipes.knowledge.ordinary import ordinary_words
from onoma.pipelines.recipes.knowledge.writing import write

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Where the sources are."""
    parser.add_argument("--data", type=Path, required=True, help="the folder of public corpora")
    parser.add_argument(
        "--share", type=Path, default=Path("/usr/share"), help="where Debian's packages lie"
    )
    parser.add_argument(
        "--node-modules", type=Path, default=Path("node_modules"), help="where npm's packages lie"
    )
    parser.add_argument("--output", type=Path, default=FOLDER, help="default: the shipped folder")


def build(arguments: argparse.Namespace) -> None:
    """Gather the items, source by source, and write them."""
    tables, items = arguments.data / "knowledge", Catalogue()
    towns = places.add_places(items, arguments.share / "unicode/cldr/common")
    greece.add_prefectures(items)
    places.refine_parents(items)
    places.add_natural_earth(items, tables / "natural-earth.jsonl.gz")
    much_used = greece.add_villages(items, tables / "whosonfirst-gr-cy.jsonl.gz")
    wikidata.add_wikidata(items, towns, tables / "wikidata-aliases.jsonl.gz")
    people.add_politicians(items, sorted(tables.glob("greek-*.csv.gz")))
    bodies.add_brands(items, arguments.node_modules / "name-suggestion-index/dist")
    bodies.add_clubs(items, tables / "football-clubs.tar.gz")
    people.spell_in_greek(items)
    people.find_namesakes(items)
    additions.add_bodies(items)
    additions.translate_bodies(items)
    bodies.shorten_clubs(items)
    bodies.shorten_firms(items)
    bodies.respell(items)
    additions.add_places(items)
    additions.translate_places(items)
    places.share_greek_names(items)
    places.settle_shared_names(items)
    greece.find_own_names(items)
    greece.locate_areas(items)
    ordinary = ordinary_words(arguments.share, arguments.data / "el/namedays")
    ordinary["el"] |= much_used
    log.info("%s", write(items, ordinary, arguments.output))
