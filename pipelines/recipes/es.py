"""The Spanish model: AnCora, most of which is news from EFE and El Periódico."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from onoma.models.corpora import Corpus
from onoma.models.examples import Entity, Example
from onoma.pipelines.recipes import known_names, latin_names, name_lists, stories
from onoma.pipelines.recipes.editing import (
    NAMES,
    pairs_apart,
    places_as_places,
    read_types,
    substitute,
)
from onoma.pipelines.recipes.plan import (
    LEAST_CONFIDENCE,
    VECTORS_CREDIT,
    Plan,
    corpus,
    vectors_folder,
)

CREDITS = [
    "AnCora 3.0.1: Taulé, Martí and Recasens 2008, Universitat de Barcelona (ODbL 1.0)",
    *latin_names.CREDITS,
    VECTORS_CREDIT.format("md"),
]
# Against AnCora's 1.
OTHER_NAMES_WEIGHT, STORY_WEIGHT = 0.4, 0.4
STORY_COPIES = 40
LOCALES = ("es_ES", "es_MX", "es_AR", "es_CO")
COUNTRIES = re.findall(r"\w+", "ES MX AR CO CL PE VE EC BO UY PY CU DO GT HN SV NI CR PA PR")
_OFFICE = re.compile(
    r"(?i)(?:(?:(?:vice|ex )?president[ea]|(?:primer )?ministr[oa]|re(?:y|yes|ina)|papa|pontífice"
    r"|monarca|pr[ií]nc(?:ipe|esa)s?|infanta|alcalde(?:sa)?|gobernador|canciller|fiscal|jefe"
    r"|defensor|delegad[oa]|secretari[oa]|director|comisari[oa]|señora?|don|doña|sra?\.|doctor"
    r"|dr\.|general|lehendakari|santo padre)(?: |$))+"
)
_HOLDER = re.compile(
    r"(?i)(?:ministr|consejer|secretari|concejal|titular|comisari|conseller|responsable)\w*"
    r"(?: \w+)? del? $"
)
_DUTY = re.compile(
    r"(?:Asuntos|Exteriores|Interior|Defensa|Economía|Hacienda|Justicia|Trabajo|Sanidad|Salud|Educación"
    r"|Cultura|Agricultura|Fomento|Industria|Medio|Finanzas|Ciencia|Obras|Relaciones|Comercio|Turismo"
    r"|Transportes?|Energía|Política|Administraciones|Presidencia|Organización|Estado|Bienestar|Urbanismo)\b"
)
# Within a name that was one token, AnCora sets signs apart: «Agricultura , Pesca y Alimentación».
_LOOSE = re.compile(r" (?=[,)])|(?<=\() ")


def plan(data: Path, spacy: Path) -> Plan:
    """The corpora under `data`/es, and invented news."""
    folder = data / "es"
    train = ancora(folder, "train")
    news = pairs_apart(places_as_places(train.examples, ("el", "del", "al"), _countries()))
    slots = latin_names.slots("es", LOCALES, COUNTRIES)
    own = {
        "surnames": ("leader",),
        "clubs": ("club", "townclub"),
        "firms": ("firm", "network", "medium"),
        "bodies": ("party", "state", "world", "group"),
        "lands": ("land",),
        "areas": ("zone",),
        "roles": ("office", "title"),
        "things": ("contest", "law", "product", "illness", "feast"),
    }
    more = {title: stories.written_out(slots, *chosen) for title, chosen in own.items()}
    names = known_names.gazetteer("es", more)
    others = latin_names.with_other_names(news[::2], slots, {*names["cities"]} - {*names["lands"]})
    invented = stories.write_stories("es", slots, STORY_COPIES)
    return Plan(
        [
            train._replace(examples=news),
            corpus(folder / "ancora" / "train-other-names", others, OTHER_NAMES_WEIGHT),
            corpus(Path("stories/es"), invented, STORY_WEIGHT),
        ],
        [ancora(folder, "dev"), corpus(folder / "conll2002" / "esp.testa.gz")],
        CREDITS,
        "ODbL 1.0",
        {
            "vectors": str(vectors_folder(spacy, "es")),
            "lists": name_lists.latin(*LOCALES),
            "names": names,
            "megabytes": 32,
            "least_confidence": LEAST_CONFIDENCE,
        },
    )


def _countries() -> set[str]:
    """The names of countries, less those of their clubs: «el Mónaco»."""
    names, kinds = known_names.known("es"), ("country", "former country")
    clubs = {row.name for row in names if row.kind == "club"}
    return {row.name for row in names if row.kind in kinds} - clubs


def ancora(folder: Path, split: str) -> Corpus:
    """A split of AnCora without its dates, of which it marks only some."""
    path = folder / "ancora" / f"{split}.jsonl.gz"
    examples = read_types(path, (*NAMES, "MISC"))
    return corpus(path, [without_offices(printed(example)) for example in examples])


def printed(example: Example) -> Example:
    """Close up loose signs, and say that the lines are sentences, for the splitter to learn."""
    return substitute(replace(example, words=()), _LOOSE, lambda _: "")


def without_offices(example: Example) -> Example:
    """AnCora labels «el Presidente» a person, and «ministro de Defensa» as holding a body's name.

    Neither names anyone, nor does «el Estado». A title before a name is cut off it.
    """

    def names() -> Iterator[Entity]:
        for start, end, label in example.entities:
            text, before = example.text[start:end], example.text[max(0, start - 40) : start]
            if label == "PERSON" and (title := _OFFICE.match(text)):
                start += title.end()
                if (
                    start == end
                    or not example.text[start].isupper()
                    or _DUTY.match(text, title.end())
                ):
                    continue
            if label == "ORGANIZATION" and (
                text == "Estado" or (_HOLDER.search(before) and _DUTY.match(text))
            ):
                continue
            yield Entity(start, end, label)

    return replace(example, entities=tuple(names()))
