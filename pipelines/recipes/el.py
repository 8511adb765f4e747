"""The Greek model: elNER, with model-labelled text for breadth and for whole documents."""

import gzip
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from onoma.models.corpora import Corpus, read_corpus
from onoma.models.examples import Entity, Example
from onoma.models.languages import Language
from onoma.models.text.tokenizer import fold
from onoma.pipelines.recipes import name_lists
from onoma.pipelines.recipes.editing import substitute
from onoma.pipelines.recipes.plan import Plan, corpus

# Against elNER's 1. The parliament's questions are many and much alike.
TEACHER_WEIGHTS = {
    "news-sentences": 0.7,
    "wikipedia-sentences": 0.35,
    "wikipedia": 0.35,
    "cyprus-parliament": 0.12,
}
CREDITS = [
    "elNER: Bartziokas, Mavropoulos and Kotropoulos 2020 (CC BY-NC-SA 4.0)",
    "Text model-labelled by XLM-RoBERTa large, fine-tuned on elNER: Greek Wikipedia (CC BY-SA; "
    "some through the Leipzig collection), PARSEME 1.0 (CC BY-NC-SA 4.0), openpatata (CC BY 4.0)",
    "Sentence ends: elNER and UD Greek-GDT (CC BY-NC-SA 3.0)",
    "First names: alexstyl/Greek-namedays (public domain)",
    *name_lists.CREDITS,
]
_CUT_AT_NAME = re.compile(r"\b[Α-Ω][α-ω]{0,2}[βγδθκλμνξπρστφχψ]\.$")
_ENDING = re.compile(r"[αεηιουω]{1,2}[σν]?\b")
_SURNAME = re.compile(r"\b([Α-ΩΆ-Ώ][ά-ώ]{3,}?)(ου|[οηαόήά]ς|[οηαόήά])$")
_NOUN = re.compile(r"\b(?:ο|η|το|του|της|τον|την) ([α-ω]*[άέήίόύώ][α-ω]+?)(ου|[οηα]ς|[οηα])\b")
_QUESTION = re.compile(r"(?<=[;!]) (?=[Α-ΩΆ-Ώ][ά-ώ ])")
_FIRST_NAME = re.compile(r"\b[Α-ΩΆ-Ώ][ά-ώ]+(?= [Α-ΩΆ-Ώ])")
_CUT = re.compile("[βγδζθκλμνξπρστφχψ](?=[αεηιουωάέήίόύώ])")


def plan(data: Path) -> Plan:
    """The corpora under `data`/el."""
    folder = data / "el"
    teachers = []
    for name, weight in TEACHER_WEIGHTS.items():
        path = folder / "teacher-labelled" / f"{name}.jsonl.gz"
        teachers.append(corpus(path, [*map(_consistent, read_corpus(path))], weight))
    first_names, surnames = name_lists.person_names("el_GR", "en")
    first_names += _name_days(folder / "namedays")
    towns = name_lists.towns(re.compile("[Α-ΩΆ-Ώ][ά-ώ]+").fullmatch)
    human = elner(folder, "train")
    short = _shortened([*human.examples, *teachers[0].examples], first_names)
    extra = corpus(folder / "elner4" / "train-shortened-names", short, 0.25)
    repeated = corpus(folder / "elner4" / "train-repeated-surnames", _repeated(human.examples), 0.4)
    return Plan(
        [human, extra, repeated, *teachers, _sentences(folder / "gdt" / "train.conllu.gz")],
        [corpus(folder / "elner4" / "test.iob2.gz"), corpus(folder / "news-documents.jsonl.gz")],
        CREDITS,
        "CC BY-NC-SA 4.0",
        {"lists": [first_names, surnames, towns], "folds": 6},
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
    return corpus(path, examples)


def _resplit(example: Example) -> Example:
    """elNER was cut into sentences by a program that ended one at «Κων.» and none at «;»."""
    if _CUT_AT_NAME.search(example.text):
        return replace(example, words=None)
    return replace(example, text=_QUESTION.sub("\n", example.text))


def _consistent(example: Example) -> Example:
    """Give a name the type that it mostly has in its document.

    The teacher often wavers within one, which would teach the second pass to ignore the document.
    """
    printed = fold([example.text[e.start : e.end] for e in example.entities], Language("el"))
    names = [_ENDING.sub("", name) for name in printed]
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, entity in zip(names, example.entities, strict=True):
        votes[name][entity.type] += 1
        if entity.type == "PERSON" and " " in name:
            votes[name.rpartition(" ")[2]][entity.type] += 1
    entities = []
    for name, entity in zip(names, example.entities, strict=True):
        ((commonest, count),) = votes[name].most_common(1)
        outvoted = count > votes[name][entity.type]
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
        ending = fold([surname[2]], Language("el"))[0].replace("σ", "ς")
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


def _sentences(treebank: Path) -> Corpus:
    """Sentences with no known labels, which teach the splitter alone."""
    texts = re.findall("^# text = (.*)", gzip.decompress(treebank.read_bytes()).decode(), re.M)
    return corpus(treebank, [Example(text, (), words=(), known=()) for text in texts])


def _name_days(folder: Path) -> list[str]:
    tables = (json.loads(gzip.decompress(path.read_bytes())) for path in folder.glob("*.json.gz"))
    days = (day for table in tables for group in table.values() for day in group)
    return sorted({name for day in days for name in day.get("names", day.get("variations", []))})
