import random
import re

import pytest

from onoma.pipelines.recipes import greek_names, latin_names
from onoma.pipelines.recipes.stories import Choices, filled, write_stories
from onoma.pipelines.recipes.stories.grammar import inflected


@pytest.mark.parametrize(
    ("article", "name", "genitive", "accusative"),
    [
        ("ο", "Νίκος Καζάκης", "Νίκου Καζάκη", "Νίκο Καζάκη"),
        ("ο", "Αστέρας+Τρίπολης", "Αστέρα Τρίπολης", "Αστέρα Τρίπολης"),
        ("ο", "Απόλλων", "Απόλλωνα", "Απόλλωνα"),
        ("η", "Διεθνής Αμνηστία", "Διεθνούς Αμνηστίας", "Διεθνή Αμνηστία"),
        ("η", "+Βαλένθια", "Βαλένθια", "Βαλένθια"),
        ("το", "Συμβούλιο+Ασφαλείας", "Συμβουλίου Ασφαλείας", "Συμβούλιο Ασφαλείας"),
        ("το", "Λαϊκό Κόμμα", "Λαϊκού Κόμματος", "Λαϊκό Κόμμα"),
        ("οι", "Τούρκοι", "Τούρκων", "Τούρκους"),
    ],
)
def test_greek_cases(article, name, genitive, accusative):
    assert [inflected(name, article, case) for case in "ga"] == [genitive, accusative]


@pytest.mark.parametrize(
    ("frame", "text"),
    [
        ("{στον town} και {του town}", "στη Λάρισα και της Λάρισας"),
        ("{TOWN}, {body:g}", "ΛΑΡΙΣΑ, Δήμου Λάρισας"),
        ("{τον person1}, {person1:lg}", "τον Νίκο Καζάκη, Καζάκη"),
        ("{al club} y {del firm}", "al Betis y de Repsol"),
    ],
)
def test_slots_take_articles_and_cases(frame, text):
    slots = {
        "town": [Choices("LOCATION", ["Λάρισα"], "η")],
        "body": [Choices("ORGANIZATION", ["Δήμος+{town:g}"], "ο")],
        "person": [Choices("PERSON", ["Νίκος Καζάκης"], "ο")],
        "club": [Choices("ORGANIZATION", ["Betis"], "el")],
        "firm": [Choices("ORGANIZATION", ["Repsol"])],
    }
    assert filled(frame, slots, random.Random(0)) == text


@pytest.mark.parametrize("language", ["el", "es", "en"])
def test_every_story_is_filled_labelled_and_repeatable(language):
    slots = (
        greek_names.slots([])
        if language == "el"
        else latin_names.slots(language, ["es_ES"], ["ES"])
    )
    slots.setdefault("country", slots["land"])
    stories = write_stories(language, slots, 3)
    assert stories == write_stories(language, slots, 3) != write_stories(language, slots, 3, seed=1)
    assert not [story.text for story in stories if re.search(r"[][{}_]|[^ (]\+\w", story.text)]
    names = [
        (story.text[start:end], label) for story in stories for start, end, label in story.entities
    ]
    assert {"PERSON", "ORGANIZATION", "LOCATION"} <= {label for _, label in names}
    assert all(name and name == name.strip() and "\n" not in name for name, _ in names)
    assert len({story.original for story in stories}) == len(stories) / 3
