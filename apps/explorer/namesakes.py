"""Why names were linked into an entity, and which other entities may be the same."""

from onoma.apps.search.entities import Entities, Named
from onoma.models.knowledge import sound_keys
from onoma.models.languages import Language
from onoma.models.names.keys import keys_of

REASONS = {
    "own": "Its own name",
    "alias": "Your aliases file says so",
    "apart": "Your aliases file keeps it apart",
    "knowledge": "A known name for it",
    "same_name": "The same name, written another way",
    "acronym": "An acronym, or what it stands for",
    "full_name": "A longer or shorter form of the name",
    "initials": "The initials and the surname fit",
    "surname": "The surname and the context fit",
    "spelling": "Another spelling",
    "short_name": "A short name for it",
    "type": "The same name, tagged as another type",
    "similar": "Similar articles mean this by it",
    "ambiguous": "It fits several, so it was left alone",
    "unknown": "It fits no one known, so it was left alone",
    "country": "Its article is about this country",
}
"""For each `reason` of the `names` table."""
CANDIDATES = 400
"""Of the entities with a word that begins like the name's last, the commonest are compared."""
STEM = 5
"""Letters of that word: spellings mostly part after them."""


def possibly_same(entities: Entities, entity: Named) -> list[tuple[Named, str]]:
    """Other entities, commonest first, each with why it may be this one."""
    stem = entity.name.rpartition(" ")[2][:STEM]
    near = [entity, *entities.browse(typed=stem, limit=CANDIDATES).entities]
    names = [other.name for other in near]
    sounds, keys = sound_keys(names), keys_of(names, Language(""))
    found = {}
    for other, sound, key in zip(near, sounds, keys, strict=True):
        if sound == sounds[0] and other.type != entity.type:
            found[other] = "The same name, as another type"
        elif sound == sounds[0]:
            found[other] = "The same name" if key == keys[0] else "It sounds the same"
        elif entity.type == other.type == "PERSON" and _may_shorten(key.split(), keys[0].split()):
            found[other] = "The surname fits"
    for other in entities.namesakes(entity.entity_id):
        found.setdefault(other, "They share a name")
    open_cases = (pair for pair in found.items() if not _is_settled(entity, pair[0]))
    return sorted(open_cases, key=lambda pair: -pair[0].documents)


def _is_settled(one: Named, other: Named) -> bool:
    """Whether the two are one entity already, or two in Wikidata."""
    return one == other or len({one.wikidata_id, other.wikidata_id} - {None}) > 1


def _may_shorten(one: list[str], other: list[str]) -> bool:
    """Whether two people have one surname, and no first names that disagree."""
    if not one or one[-1:] != other[-1:]:
        return False
    shorter, longer = sorted((one[0], other[0]), key=len)
    return 1 in (len(one), len(other)) or longer.startswith(shorter)
