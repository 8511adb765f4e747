"""The Greek model: elNER, with model-labelled text for breadth and for whole documents."""

import gzip
import random
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from onoma.models.corpora import Corpus, read_corpus
from onoma.models.engines.two_pass.gazetteer import PEOPLES
from onoma.models.engines.two_pass.vectors import read_vectors
from onoma.models.examples import Entity, Example
from onoma.models.languages import Language
from onoma.models.spans import TokenSpans
from onoma.models.temporal.rules import add_rule_dates
from onoma.models.text.tokenizer import Tokenizer, fold
from onoma.pipelines.recipes import greek_names, stories
from onoma.pipelines.recipes.editing import pairs_apart, substitute, swapped, without
from onoma.pipelines.recipes.plan import Plan, corpus, vectors_folder

# Against elNER's 1. The parliament's questions are many and much alike.
TEACHER_WEIGHTS = {
    "news-sentences": 0.7,
    "wikipedia-sentences": 0.35,
    "wikipedia": 0.35,
    "cyprus-parliament": 0.12,
}
STORY_COPIES, STORY_WEIGHT, LABELLED_WEIGHT = 30, 0.4, 0.5
GREEK = Language("el")
CREDITS = [
    "elNER: Bartziokas, Mavropoulos and Kotropoulos 2020 (CC BY-NC-SA 4.0)",
    "Text model-labelled by XLM-RoBERTa large, fine-tuned on elNER: Greek Wikipedia (CC BY-SA; "
    "some through the Leipzig collection), PARSEME 1.0 (CC BY-NC-SA 4.0), openpatata (CC BY 4.0)",
    "Sentence ends: elNER and UD Greek-GDT (CC BY-NC-SA 3.0)",
    *greek_names.CREDITS,
]
_CUT_AT_NAME = re.compile(r"\b[Α-Ω][α-ω]{0,2}[βγδθκλμνξπρστφχψ]\.$")
_HYPHENATED = re.compile(r"\b[Α-ΩΆ-Ώ]\w+(?:-[Α-ΩΆ-Ώ]\w+)+")
_ENDING = re.compile(r"[αεηιουω]{1,2}[σν]?\b")
_ALSO_PLACES = ("συροσ", "συρο", "συρου", "α", "ασ")
"""Endings of peoples that may be places too: «Σύρος», «Κύπρια»."""
_SURNAME = re.compile(r"\b([Α-ΩΆ-Ώ][ά-ώ]{3,}?)(ου|[οηαόήά]ς|[οηαόήά])$")
_NOUN = re.compile(r"\b(?:ο|η|το|του|της|τον|την) ([α-ω]*[άέήίόύώ][α-ω]+?)(ου|[οηα]ς|[οηα])\b")
_QUESTION = re.compile(r"(?<=[;!]) (?=[Α-ΩΆ-Ώ][ά-ώ ])")
_FIRST_NAME = re.compile(r"\b[Α-ΩΆ-Ώ][ά-ώ]+(?= [Α-ΩΆ-Ώ])")
_ANY, _FEMININE = re.compile(""), re.compile(r"(?i)\b(?:η|της|σ?την?) $")
_ONE_FOREIGN = re.compile(r"\w+(?<![αηοάήόέ]ς)(?<![αηοάήόυύ])(?<![ωώ]ν)(?<=[ά-ώ])")
_SWAPS = [
    ("ORGANIZATION", _FEMININE, re.compile("[A-Z][a-z][A-Za-z ]+"), "{brand}"),
    ("ORGANIZATION", _FEMININE, _ONE_FOREIGN, "{foreignclub}"),
    ("ORGANIZATION", _FEMININE, re.compile("[A-Z]{2,}[A-Za-z ]*"), "{namesake}"),
    ("LOCATION", re.compile(r"(?i)\b(?:σ?το|του) $"), _ONE_FOREIGN, "{listedcity}"),
    ("PERSON", _ANY, _ONE_FOREIGN, "{family}"),
    ("PERSON", _ANY, re.compile(f"{_ONE_FOREIGN.pattern} {_ONE_FOREIGN.pattern}"), "{foreigner}"),
]
"""A name of this type, after such an article and with such letters, is drawn anew from that."""
_CUT = re.compile("[βγδζθκλμνξπρστφχψ](?=[αεηιουωάέήίόύώ])")


def plan(data: Path, spacy: Path) -> Plan:
    """The corpora under `data`/el, and invented news."""
    folder, vectors = data / "el", vectors_folder(spacy, "el")
    vocabulary, lists = read_vectors(vectors).words, greek_names.word_lists(data)
    slots, names = greek_names.slots(vocabulary), greek_names.gazetteer(vocabulary)
    peoples = set(fold(names[PEOPLES], GREEK))
    teachers = []
    for name, weight in TEACHER_WEIGHTS.items():
        path = folder / "teacher-labelled" / f"{name}.jsonl.gz"
        examples = [_consistent(example, peoples) for example in read_corpus(path)]
        teachers.append(corpus(path, _pairs_unknown(pairs_apart(examples)), weight))
    human = elner(folder, "train")
    human = human._replace(examples=_pairs_unknown(human.examples))
    news = [*human.examples, *teachers[0].examples]
    made = {
        "shortened-names": (_shortened(news, lists[0]), 0.25),
        "repeated-surnames": (_repeated(human.examples), 0.4),
        "swapped-names": (_swapped(news, slots), 0.25),
    }
    invented = _dates_unknown(greek_names.invented_news(slots, STORY_COPIES))
    labelled = _dates_unknown(read_corpus(greek_names.LABELLED))
    return Plan(
        [
            human,
            *(corpus(folder / "elner4" / f"train-{name}", *made[name]) for name in made),
            *teachers,
            corpus(Path("stories/el"), invented, STORY_WEIGHT),
            corpus(greek_names.LABELLED, labelled, LABELLED_WEIGHT),
            _sentences(folder / "gdt" / "train.conllu.gz"),
        ],
        [corpus(folder / "elner4" / "dev.iob2.gz")],
        CREDITS,
        "CC BY-NC-SA 4.0",
        {"vectors": str(vectors), "lists": lists, "names": names, "folds": 6, "megabytes": 32},
    )


def elner(folder: Path, split: str) -> Corpus:
    """elNER-4's names, with the dates and times that elNER-18 marks in the same sentences."""
    path = folder / "elner4" / f"{split}.iob2.gz"
    examples = []
    for four, eighteen in zip(
        read_corpus(path), read_corpus(folder / "elner18" / path.name), strict=True
    ):
        dates = [entity for entity in eighteen.entities if entity.type in ("DATE", "TIME")]
        examples.append(_resplit(replace(four, entities=tuple(sorted([*four.entities, *dates])))))
    return corpus(path, pairs_apart(examples))


def _resplit(example: Example) -> Example:
    """elNER was cut into sentences by a program that ended one at «Κων.» and none at «;»."""
    if _CUT_AT_NAME.search(example.text):
        return replace(example, words=None)
    return replace(example, text=_QUESTION.sub("\n", example.text))


def _pairs_unknown(examples: Sequence[Example]) -> list[Example]:
    """elNER and its teacher often leave «Ελλάδας-Αλβανίας» unlabelled; that is not learned."""

    def mended(example: Example) -> Example:
        pairs = (found.span() for found in _HYPHENATED.finditer(example.text))
        bare = [
            (a, b) for a, b in pairs if all(e.end <= a or b <= e.start for e in example.entities)
        ]
        return without(example, bare) if bare else example

    return [mended(example) for example in examples]


def _consistent(example: Example, peoples: Collection[str]) -> Example:
    """Give a name the type that it mostly has in its document.

    The teacher often wavers within one, which would teach the second pass to ignore the document.
    `peoples`, folded, keep their endings and are MISC: «Τούρκοι» is not a case of «Τουρκία».
    """
    printed = fold([example.text[e.start : e.end] for e in example.entities], GREEK)
    names = [name if name in peoples else _ENDING.sub("", name) for name in printed]
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, entity in zip(names, example.entities, strict=True):
        votes[name][entity.type] += 1
        if entity.type == "PERSON" and " " in name:
            votes[name.rpartition(" ")[2]][entity.type] += 1
    entities = []
    for name, entity in zip(names, example.entities, strict=True):
        ((commonest, count),) = votes[name].most_common(1)
        outvoted = count > votes[name][entity.type]
        if name in peoples and entity.type == "LOCATION" and not name.endswith(_ALSO_PLACES):
            commonest, outvoted = "MISC", True
        entities.append(entity._replace(type=commonest) if outvoted else entity)
    return replace(example, entities=tuple(entities))


def _shortened(examples: Sequence[Example], first_names: Sequence[str]) -> list[Example]:
    """Copies in which first names and «Άγιος» are cut short, as in «Ευάγγ. Βενιζέλος».

    Older papers print most names so, and that program broke elNER's own examples of it in two.
    """
    stems = {name.rstrip("ς")[:-1] for name in first_names}

    def shorten(example: Example) -> Example:
        names = {e.start: e for e in example.entities}

        def cut(word: re.Match[str]) -> str:
            name = names.get(word.start())
            if name is None or name.end <= word.end():
                return word[0]
            if word[0].startswith(("Άγι", "Αγί")):
                return "Αγ."
            known = word[0].removesuffix("υ").rstrip("ς")[:-1] in stems
            places = [m.end() for m in _CUT.finditer(word[0], 1, min(len(word[0]) - 1, 7))]
            if name.type != "PERSON" or not known or not places:
                return word[0]
            return word[0][: places[word.start() % len(places)]] + "."

        return substitute(example, _FIRST_NAME, cut)

    copies = ((shorten(example), example) for example in examples)
    return [replace(copy, words=()) for copy, example in copies if copy.text != example.text]


def _repeated(examples: Sequence[Example]) -> list[Example]:
    """Documents of two sentences, with a full name in one and its bare surname in the other.

    The surname is made from a common noun, so that often only the second pass can know it.
    """
    nouns: defaultdict[str, list[str]] = defaultdict(list)
    for stem, ending in sorted({m for e in examples for m in _NOUN.findall(e.text)}):
        nouns[ending].append(stem.title())
    full: list[tuple[Example, re.Match[str]]] = []
    bare: list[tuple[Example, re.Match[str]]] = []
    for example in examples:
        for start, end, type_ in example.entities:
            found = _SURNAME.search(example.text, start, end)
            if found and type_ == "PERSON" and len(example.text) < 200:
                (bare if found.start() == start else full).append((example, found))

    def renamed(example: Example, surname: re.Match[str], stem: str) -> Example:
        ending = fold([surname[2]], GREEK)[0].replace("σ", "ς")
        return substitute(example, re.compile(surname[0]), lambda _: stem + ending)

    draw, documents = random.Random(0), []
    for example, surname in bare:
        if stems := nouns[surname[2]]:
            stem = draw.choice(stems)
            pair = [renamed(example, surname, stem), renamed(*draw.choice(full), stem)]
            first, second = draw.sample(pair, 2)
            shift = len(first.text) + 1
            moved = (Entity(s + shift, e + shift, type_) for s, e, type_ in second.entities)
            text, entities = f"{first.text}\n{second.text}", (*first.entities, *moved)
            documents.append(Example(text, entities, first_pass=False))
    return documents


def _swapped(examples: Sequence[Example], slots: stories.Slots) -> list[Example]:
    """Copies in which foreign names, which need no inflection, give way to other known ones."""
    draw = random.Random(0)

    def copy(example: Example) -> Example:
        def other(entity: Entity) -> str:
            name, before = example.text[entity.start : entity.end], example.text[: entity.start]
            for label, article, letters, frame in _SWAPS:
                if entity.type == label and letters.fullmatch(name) and article.search(before[-6:]):
                    return stories.filled(frame, slots, draw)
            return name

        return swapped(example, other)

    return [new for example in examples if (new := copy(example)).text != example.text]


def _dates_unknown(examples: Sequence[Example]) -> list[Example]:
    """For text whose dates nobody labelled: what the date rules find is not learned as plain."""
    tokens = Tokenizer(GREEK)([example.text for example in examples])
    none = TokenSpans((), *(np.zeros(0, kind) for kind in ("i4", "i4", "i2", "f4")))
    found = tokens.locate(add_rule_dates(tokens, none, GREEK, False))
    dates: list[list[tuple[int, int]]] = [[] for _ in examples]
    for document, start, end in zip(found.document, found.start, found.end, strict=True):
        dates[document].append((int(start), int(end)))
    return [without(*pair) for pair in zip(examples, dates, strict=True)]


def _sentences(treebank: Path) -> Corpus:
    """Sentences with no known labels, which teach the splitter alone."""
    texts = re.findall("^# text = (.*)", gzip.decompress(treebank.read_bytes()).decode(), re.M)
    return corpus(treebank, [Example(text, (), words=(), known=()) for text in texts])
