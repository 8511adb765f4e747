"""Names that are one entity, and names that are not."""

from onoma.models import linking
from tests.models.linking.archive import documents, groups, link_table


def test_a_surname_and_initials_join_the_one_full_name():
    texts = ["ο [Κώστας Βαρδάκης|P]", "ο [Κ. Βαρδάκης|P]", "ο κ. [Βαρδάκης|P]", "η [Βαρδάκη|P]"]
    assert groups(*texts) == [0, 0, 0, 3]


def test_nothing_to_link():
    for marked in ([], [""], ["[χθες|D]"], ["[&|O]", "[.|P] [Ο|P]"]):
        table = documents(marked)
        assert len(link_table(table)) == len(linking.choose(table)) == len(marked)
