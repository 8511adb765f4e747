"""Names that are one entity, and names that are not. The people are invented."""

import datetime

import pyarrow as pa
import pytest

from onoma.models import load
from onoma.models.knowledge import facts
from tests.models.linking.archive import documents, groups, link, link_table, tagged

FOOTBALL = " [Γκουρλής|P] [Ζαμπέτογλου|P] [Αστραπή Κολινδρού|O] [Μπρίκας|P]"
POLITICS = " [Τσελεμέγκος|P] [Ριζοσπαστική Κίνηση|O] [Δαρλάση|P] [Φουρτούνης|P]"
FARMING = " [Κουτσουπιά|L] [Γαλακτοκομική Ελασσόνας|O] [Μπλιάτσος|P] [Ζορμπαλάς|P]"


def wikidata(*marked, **options):
    items = pa.array([found["item"] for found in link(*marked, **options)], pa.int32())
    return facts(items)["wikidata_id"].to_pylist()


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("el", "Κώστας Βαρδάκης|Κ. Βαρδάκης|Βαρδάκης|Κωνσταντίνος Βαρδάκης|Βαρδάκης Κ."),
        ("el", "Βαγγέλης Ρούσσης|Ευάγγελος Ρούσης|Ευάγγ. Ρούσσης|Ε. Ρούσσης|Ρούσσης Βαγγέλης"),
        ("el", "Βόισλαβ Κραστούνιτσα|Κραστουνίτσα|Βοϊσλάβ Κραστούνιτσα|Βόιτσλαβ Κραστούνιτσα"),
        ("el", "Καρλ Χάιντς Ζλίπσεν|Καρλ Χάινς Ζλίπσεν|Ζλίπσεν"),
        ("el", "Χασάν αλ Ζαρκάντ|Χασάν Ζαρκάντ|Χασάν Ελ-Ζαρκάντ"),
        ("el", "Αλβάρο ντε Ζότο|Ντε Ζότο|Ζότο"),
        ("el", "Άννα Ρηγοπούλου|Άννα Ρηγοπούλου-Δρακάκη|Ρηγοπούλου"),
        ("en", "Robert Quillfeather|Bob Quillfeather|R. Quillfeather|Robert K. Quillfeather"),
        ("es", "Francisco Ordiales Brull|Paco Ordiales|Ordiales"),
        ("es", "José Luis Ordiales Brull|Ordiales Brull|Brull"),
        ("pt", "Joaquim da Fontoura Breyner|Joaquim Breyner|Breyner"),
    ],
)
def test_one_persons_names_are_one_entity(language, names):
    texts = [f"[{name}|P]" for name in names.split("|")]
    assert groups(*texts, language=language) == [0] * len(texts)


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("el", "Κώστας Βαρδάκης|Γιώργος Βαρδάκης|Μαρία Βαρδάκη|Ν. Βαρδάκης|Κώστας Βαρδάκος"),
        ("el", "Γεώργιος Α΄|Γεώργιος Β΄"),
        ("en", "Tom Quillfeather|Tom Quillfeather Jr.|Tina Quillfeather"),
        ("en", "Tom W. Quillfeather|Tom H. Quillfeather"),
        ("es", "Mario Ordiales|María Ordiales|Mario Ordiales hijo"),
        ("es", "Conde de Ordiales|Condesa de Ordiales"),
        ("es", "Juan Ordiales Brull|Juan Ordiales Soto"),
        ("pt", "Joaquim Breyner|Joaquim Breyner Filho"),
    ],
)
def test_other_people_stay_apart(language, names):
    texts = [f"[{name}|P]" for name in names.split("|")]
    assert groups(*texts, language=language) == list(range(len(texts)))


@pytest.mark.parametrize(
    "names",
    [
        "[Αριστοτέλης Βαρδάκης|P] [Αριστομένης Βαρδάκης|P]",
        "[Νταϊάν Ζέιν|P] [Νέιθαν Ζέιν|P]",
        "[Ζάιμς|O] [Ζάιμ|O]",
    ],
)
def test_names_that_only_look_alike_stay_apart_in_documents_alike(names):
    assert groups(*(f"[{name}{FOOTBALL}" for name in names.split("[")[1:])) == [0, 1]


def test_a_surname_in_the_genitive_with_no_article():
    texts = ["ο [Λουκάς Παπαζήμος|P]", "η κυβέρνηση [Παπαζήμου|P]", "η κυρία [Παπαζήμου|P]"]
    assert groups(*texts) == [0, 0, 2]


def test_a_shared_surname_goes_by_the_other_names_or_stays_alone():
    known = [f"[Κώστας Βαρδάκης|P]{FOOTBALL}"] * 3 + [f"[Νίκος Βαρδάκης|P]{POLITICS}"] * 3
    bare = [f"[Βαρδάκης|P]{rest}" for rest in (FOOTBALL, POLITICS, FARMING, "")]
    assert groups(*known, *bare)[6:] == [0, 3, 8, 9]


def test_a_shared_surname_goes_by_gender_and_role():
    known = ["ο υπουργός [Ρομπέρ Ζιρανσόν|P]", "η ηθοποιός [Κλερ Ζιρανσόν|P]"] * 3
    assert groups(*known, "η [Ζιρανσόν|P]", "τον υπουργό Υγείας κ. [Ζιρανσόν|P]")[6:] == [1, 0]


def test_a_private_person_keeps_clear_of_a_famous_surname():
    famous = [f"ο πρωθυπουργός [Κώστας Βαρδάκης|P]{POLITICS}"] * 200
    others = ["ο αγρότης [Βαρδάκης|P]", "ο 45χρονος [Κ. Βαρδάκης|P]", f"ο [Βαρδάκης|P]{FARMING}"]
    found = groups(*famous, "ο κ. [Βαρδάκης|P]", *others)[200:]
    assert found[0] == 0
    assert 0 not in found[1:]


def test_namesakes_of_a_crowded_surname_part_when_nothing_else_is_shared():
    crowd = [
        f"[{first} Βαρδάκης|P]"
        for first in ("Νίκος", "Ηλίας", "Θωμάς", "Πέτρος", "Σάββας", "Λουκάς", "Μηνάς")
    ]
    settings = [
        FOOTBALL + POLITICS,
        FOOTBALL + POLITICS,
        FARMING + "".join(f" [Χωριό{n}|L]" for n in range(9)),
    ]
    texts = [f"[Κώστας Βαρδάκης|P]{setting}" for setting in settings]
    assert groups(*texts) == [0, 0, 0]
    assert groups(*texts, *crowd)[:3] == [0, 0, 2]


def test_bearers_never_named_in_full_are_grouped_by_their_documents():
    known = [f"[{first} Βαρδάκης|P]{POLITICS}" for first in ("Νίκος", "Ηλίας", "Θωμάς")]
    bare = [f"[Βαρδάκης|P]{rest}" for rest in (FOOTBALL, FARMING) * 3]
    assert groups(*known, *bare)[3:] == [3, 4] * 3


def test_such_a_group_keeps_its_id_when_another_outgrows_it():
    known = [f"[{first} Βαρδάκης|P]{POLITICS}" for first in ("Νίκος", "Ηλίας", "Θωμάς")]
    early = known + [f"[Βαρδάκης|P]{FOOTBALL}"] * 3 + [f"[Βαρδάκης|P]{FARMING}"]
    dates = [datetime.date(2000, 1, 1) + datetime.timedelta(day) for day in range(27)]
    before, after = link(*early, dates=dates[:7]), link(*early, *early[-1:] * 20, dates=dates)
    assert after[:7] == before
    assert {one["entity_id"] for one in after[6:]} == {before[6]["entity_id"]}


def test_initials_go_by_the_date():
    texts = [
        "[Γεράσιμος Βαρδάκης|P]",
        "[Γ. Βαρδάκης|P]",
        "[Γρηγόρης Βαρδάκης|P]",
        "[Γ. Βαρδάκης|P]",
    ]
    dates = [datetime.date(year, 5, 1) for year in (1964, 1965, 2010, 2010)]
    assert groups(*texts, "[Γ. Βαρδάκης|P]", dates=[*dates, None]) == [0, 0, 2, 2, 4]


def test_a_badly_cut_name_gathers_nobody():
    found = link(*["[Ζιοβάνης|P]"] * 20, "[Λουτσιάνο-Ζιοβάνης|P]", "[Πειραιώς Ζιοβάνης|P]")
    assert found[0]["entity_name"] == "Ζιοβάνης"


@pytest.mark.parametrize(
    ("language", "introduction", "acronym"),
    [
        ("el", "ο [Οργανισμός Λιμένων Ζαγοράς|O] ([ΟΛΖ|O])", "του [Ο.Λ.Ζ.|O]"),
        ("el", "ο [Οργανισμός Λιμένων Ζαγοράς|O] (ΟΡΛΙΖΑ)", "του [ΟΡΛΙΖΑ|O]"),
        ("en", "the [Quarry Workers of Zennor|O] and the [QWZ|O]", "the [QWZ|O]"),
        ("es", "la [Unión de Queseros de Zamora (UQZ)|O]", "la [UQZ|O]"),
    ],
)
def test_an_acronym_is_learned_where_the_archive_spells_it_out(language, introduction, acronym):
    assert groups(introduction, acronym, language=language) == [0, 0]


def test_three_letters_spelled_out_once_keep_to_their_subject():
    other = "".join(f" [Χωριό{number}|L]" for number in range(16))
    texts = [
        f"[Ομάδα Λυκείων Ζίτσας|O] ([ΟΛΖ|O]){FOOTBALL}",
        f"[ΟΛΖ|O]{FOOTBALL}",
        f"[ΟΛΖ|O]{other}",
    ]
    assert groups(*texts) == [0, 0, 2]


def test_a_body_is_not_the_acronym_that_ends_its_name():
    assert groups("η [Ομοσπονδία Λογιστών ΟΛΖ|O] (ΟΛΖ)", "ο [ΟΛΖ|O]") == [0, 1]


def test_a_few_letters_with_another_article_are_another_body():
    texts = [f"η [ΟΛΖ|O]{FOOTBALL}", f"η [ΟΛΖ|O]{FOOTBALL}", f"ο [ΟΛΖ|O]{FARMING}"]
    assert groups(*texts, "[Ομάδα Λυκείων Ζίτσας|O]") == [0, 0, 2, 3]


def test_an_institution_in_an_article_from_abroad_is_that_countrys():
    turkey, france = " [Τουρκία|L] [Άγκυρα|L] [Τουρκία|L]", " [Γαλλία|L] [Παρίσι|L] [Γαλλία|L]"
    settings = ["", f" [Αθήνα|L] [Ελλάδα|L]{turkey}", " [Τουρκία|L]", turkey, turkey, france]
    texts = [f"η [Βουλή|O]{setting}" for setting in settings]
    found = link(*texts)
    assert groups(*texts) == [0, 0, 0, 3, 3, 5]
    assert [ids[0] for ids in tagged(*texts)] == [one["entity_id"] for one in found]
    assert [found[3][key] for key in ("entity_name", "item", "reason")] == [
        "Βουλή (TR)",
        None,
        "country",
    ]
    assert groups(*(text.replace("Βουλή", "Βουλή Εφήβων") for text in texts)) == [0] * 6


def test_a_word_that_many_bodies_have_is_one_body_only_in_documents_alike():
    known = [f"[Μουσείο Ζίτσας{number}|O]{POLITICS}" for number in range(20)]
    bare = [f"[Μουσείο|O]{rest}" for rest in (FOOTBALL, FARMING) * 2]
    assert groups(*bare, *known)[:4] == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("Ζαγοριανό Ποινικό Δικαστήριο", "Ζαγοριανό Δικαστήριο"),
        ("Ζαγοριανό Κοινοβούλιο", "Κοινοβούλιο"),
    ],
)
def test_a_name_that_fits_many_bodies_needs_the_long_one_in_its_document(long, short):
    texts = [f"[{long}|O]{POLITICS}"] * 5 + [f"[{short}|O]{POLITICS}"]
    assert groups(*texts, f"{texts[-1]} [{long}|O]")[5:] == [5, 0]


def test_a_body_named_for_a_building_is_one_body():
    texts = [f"ο [Λευκός Οίκος|O]{rest}" for rest in (FOOTBALL, POLITICS, FARMING)]
    assert groups(*texts, "[Οίκος Ζίτσας|O]") == [0, 0, 0, 3]


def test_two_bodies_in_one_mention_draw_neither():
    texts = [f"[Zendesa|O]{POLITICS}", f"[Zendesa e Zibola|O] [Zendesa|O]{POLITICS}"]
    assert groups(*texts, language="es") == [0, 1]


def test_initials_alone_teach_no_acronym():
    assert groups(f"[Όμιλος Λογοτεχνών Ζίτσας|O]{POLITICS}", f"[ΟΛΖ|O]{FARMING}") == [0, 1]


def test_an_acronym_of_two_bodies_goes_by_its_document():
    known = [
        f"[Ομάδα Λυκείων Ζίτσας|O] ([ΟΛΖ|O]){FOOTBALL}",
        f"[Ομοσπονδία Λαϊκών Ζακύνθου|O] ([ΟΛΖ|O]){FARMING}",
    ]
    assert groups(*known, f"[ΟΛΖ|O]{FARMING}", f"[ΟΛΖ|O]{FOOTBALL}", "[ΟΛΖ|O]") == [0, 1, 1, 0, 4]


def test_the_army_is_not_the_police():
    texts = ["η [Ελληνική Αστυνομία|O]", "[ΕΛ.ΑΣ.|O]", "της [ΕΛΑΣ|O]", "ο [ΕΛΑΣ|O]", "η [Ελλάς|L]"]
    assert groups(*texts) == [0, 0, 0, 3, 4]


def test_a_short_name_of_two_bodies_goes_by_its_document():
    known = [f"[Ζαγοριανή Τράπεζα|O]{POLITICS}", f"[Ζαγοριανή Νέων|O]{FOOTBALL}"] * 3
    assert groups(*known, f"[Ζαγοριανή|O]{FOOTBALL}", f"[Ζαγοριανή|O]{POLITICS}")[6:] == [1, 0]


def test_legal_forms_and_small_words_do_not_part_a_body():
    texts = ["[Μύλοι της Ζίτσας|O]", "[Μύλοι Ζίτσας Α.Ε.|O]", "[Όμιλος Μύλοι Ζίτσας|O]"]
    assert groups(*texts) == [0, 0, 0]


def test_sure_mentions_correct_a_doubtful_type_but_a_town_is_not_its_club():
    texts = (
        ["[Βόισλαβ Κραστούνιτσα|P]"] * 2 + ["[Κραστούνιτσα|L]", "[Ξάνθη|O]"] + ["[Ξάνθη|L]"] * 40
    )
    found = link(*texts, doubtful=[2, 3])
    assert [one["type"] for one in found[2:5]] == ["PERSON", "ORGANIZATION", "LOCATION"]
    assert found[2]["entity_id"] == found[0]["entity_id"]
    assert link(*texts)[2]["type"] == "LOCATION"


def test_a_doubtful_type_stands_in_a_document_unlike_the_sure_ones():
    texts = [f"[Ζιτσαϊκός|O]{FOOTBALL}"] * 5 + [
        f"[Ζιτσαϊκός|L]{rest}" for rest in (FOOTBALL, FARMING)
    ]
    assert [one["type"] for one in link(*texts, doubtful=[5, 6])[5:]] == [
        "ORGANIZATION",
        "LOCATION",
    ]


def test_a_bodys_name_left_in_the_accusative():
    assert groups(*[f"[{name}|O]{FOOTBALL}" for name in ("Ζιτσαϊκός", "Ζιτσαϊκό") * 3]) == [0] * 6


def test_well_known_names_get_their_items():
    texts = ["η [Σοβιετική Ένωση|L]", "της [ΕΣΣΔ|L]", "ο [Κώστας Σημίτης|P]", "ο κ. [Σημίτης|P]"]
    assert wikidata(*texts, "ο αγρότης [Κώστας Σημίτης|P]") == [
        *["Q15180"] * 2,
        *["Q155390"] * 2,
        None,
    ]
    assert (
        link("[Bill Clinton|P]", language="en")[0]["entity_id"]
        == link("[Μπιλ Κλίντον|P]")[0]["entity_id"]
    )


def test_one_name_of_two_towns():
    assert groups("η [Νίκαια|L] του [Πειραιά|L]", "η [Νίκαια|L] της [Γαλλίας|L]") == [0, 1]


def test_an_id_outlasts_a_change_of_majority():
    early = ["[Γκέρχαρντ Σβέντερ|P]"] * 3 + ["[Γκέρχαρτ Σβέντερ|P]", "[Κώστας Βαρδάκης|P]"]
    late = ["[Γκέρχαρτ Σβέντερ|P]", "[Κωνσταντίνος Βαρδάκης|P]"] * 20
    dates = [datetime.date(2000, 1, 1) + datetime.timedelta(day) for day in range(45)]
    before, after = link(*early, dates=dates[:5]), link(*early, *late, dates=dates)
    assert {one["entity_id"] for one in after} == {one["entity_id"] for one in before}
    assert len({one["entity_id"] for one in before}) == 2


def test_the_tagger_settles_what_one_document_can():
    text = "Η Νέα Δημοκρατία απάντησε χθες. Στη Ν.Δ. επικρατεί ανησυχία."
    first, date, second = load("el").tag([text])[0]
    assert (first.name, second.name, date.entity_id) == ("Νέα Δημοκρατία", "Ν.Δ.", None)
    assert first.entity_id == second.entity_id == link("η [Ν.Δ.|O]")[0]["entity_id"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Εργατικό Κέντρο Ζίτσας|O] και [ΕΚΖ|O]", [0, 0]),
        ("[Zanofi Ελλάδας|O] και [Zanofi|O]", [0, 0]),
        ("[Zanofi Ελλάδας|O], [Zanofi Κύπρου|O] και [Zanofi|O]", [0, 1, 2]),
        ("[Χόσνι Ζουμπάρακ|P] και [Ζουμπαράκ|P]", [0, 0]),
        ("[Νίκος Δ. Βαρδάκης|P] και [Νικόλαος Βαρδάκης|P]", [0, 0]),
        ("[Νίκος Βαρδάκης|P], [Ηλίας Βαρδάκης|P] και [Βαρδάκης|P]", [0, 1, 2]),
        ("[Ζαγγλικά|M] και [Γαγγλικά|M]", [0, 1]),
    ],
)
def test_one_document_links_as_an_archive_of_it_does(text, expected):
    (ids,), (links,) = tagged(text), link_table(documents([text]))
    assert [ids.index(id) for id in ids] == expected
    assert set(ids[:2]) <= {found["entity_id"] for found in links}


def test_the_taggers_documents_know_nothing_of_each_other():
    first, second = tagged("[Κώστας Βαρδάκης|P]", "[Βαρδάκης|P]")
    assert first != second


def test_nothing_to_link():
    for marked in ([], [""], ["[χθες|D]"], ["[&|O]", "[.|P] [Ο|P]", "[東京|L] [😀|P] [A.|O]"]):
        table = documents(marked)
        assert len(link_table(table)) == len(tagged(*marked)) == len(marked)


def test_a_place_in_capitals_is_not_shown_under_its_administrative_name():
    found = link("[ΚΡΗΤΗ|L]", "[ΜΑΓΝΗΣΙΑ|L]", "[ΕΣΣΔ|L]")
    assert all(one["item"] for one in found)
    names = [one["entity_name"].casefold() for one in found]
    assert [name[:2] for name in names[:2]] == ["κρ", "μα"]
    assert names[2] == "σοβιετική ένωση"


def test_a_doubtful_word_takes_a_rarer_type_whose_documents_are_like_its_own():
    texts = [f"[Ζίτσα|L]{FARMING}"] * 20 + [f"[Ζίτσα|O]{FOOTBALL}"] * 3
    texts += [f"[Ζίτσα|L]{rest}" for rest in (FOOTBALL, FARMING)]
    assert groups(*texts, doubtful=[23, 24])[23:] == [20, 0]
    assert groups(*texts)[23:] == [0, 0]
    # A type that the tagger was never sure of is no rival.
    assert groups(*texts, doubtful=range(20, 25))[23:] == [0, 0]


def test_a_doubtful_word_that_fits_a_longer_name_of_another_type_stands_apart():
    texts = [f"[Ζίτσα|L]{FARMING}"] * 8 + [f"[Ίδρυμα Ζίτσας|O]{POLITICS}"] * 3
    assert groups(*texts, f"[Ζίτσα|L]{POLITICS}", doubtful=[11])[11] == 11
    assert groups(*texts, f"[Ζίτσα|L]{FARMING}", doubtful=[11])[11] == 0


def test_a_listed_word_yields_to_the_commoner_names_that_it_opens():
    clubs = [f"[Ντιναμό Ζίτσας|O]{FOOTBALL}"] * 3 + [f"[Ντιναμό Ζαγοράς|O]{POLITICS}"] * 3
    short = [f"[Ντιναμό|O]{FOOTBALL}", f"[Ντιναμό|O]{POLITICS}"]
    assert groups(*clubs, *short)[6:] == [0, 3]
    assert groups(*clubs[:3], *short)[3:] == [3, 3]


@pytest.mark.parametrize("word", ["Ζιτσέξ", "Ερατώ"])
def test_a_firms_legal_form_corrects_a_doubtful_type(word):
    texts = [f"η [{word} Α.Ε.|O]{FARMING}"] * 3 + [f"[{word}|P]{FARMING}"]
    found = link(*texts, doubtful=[3])
    assert found[3]["type"] == "ORGANIZATION"
    assert found[3]["entity_id"] == found[0]["entity_id"]
    assert link(*texts)[3]["type"] == "PERSON"


@pytest.mark.parametrize(
    ("firm", "namesake", "type"),
    [
        ("[ΠΑΕ Καβάλα|O]", "η πόλη της [Καβάλας|L]", "LOCATION"),
        ("η [Ζιτσαίος Α.Ε.|O]", "ο [Ζιτσαίος|P]", "PERSON"),
        ("η [Ερατώ Α.Ε.|O]", "η διοίκηση του [Ερατώ|P]", "ORGANIZATION"),
        ("η [Ζιτσέξ Α.Ε.|O]", "η [Ζιτσέξ Α.Ε.|L]", "ORGANIZATION"),
    ],
)
def test_a_firm_corrects_its_own_name_but_not_its_town_or_founder(firm, namesake, type):
    assert link(firm, firm, firm, namesake, doubtful=[3])[3]["type"] == type


def test_a_word_that_becomes_a_club_is_that_club():
    assert groups(*["[Liverpool|O]"] * 3, "[Liverpool|L]", doubtful=[3], language="en") == [0] * 4


def test_a_firm_takes_no_name_of_an_unlike_document_and_never_becomes_its_founder():
    texts = [f"η [Ερατώ Α.Ε.|O]{FARMING}"] * 5 + [f"[Ερατώ|P]{POLITICS}"]
    assert link(*texts, doubtful=[5])[5]["type"] == "PERSON"
    texts = ["ο κ. [Ζιτσαίος|P]"] * 5 + ["η [Ζιτσαίος Α.Ε.|O]"]
    assert link(*texts, doubtful=[5])[5]["type"] == "ORGANIZATION"


@pytest.mark.parametrize(
    ("language", "short", "full"),
    [
        ("en", "GM", "General Motors"),
        ("pt", "UE", "União Europeia"),
        ("pt", "ONU", "Nações Unidas"),
        ("pt", "FMI", "Fundo Monetário Internacional"),
        ("es", "BCE", "Banco Central Europeo"),
        ("es", "OMS", "Organización Mundial de la Salud"),
    ],
)
def test_a_known_body_has_one_id_and_a_name_in_the_papers_language(language, short, full):
    one, other = link(f"[{short}|O]", f"[{full}|O]", language=language)
    assert one["entity_id"] == other["entity_id"]
    assert one["entity_name"] == full


def test_an_acronym_is_shown_in_english_only_if_it_is_the_english_names():
    found = link("[OACI|O]", "[FBI|O]", language="es")
    assert [one["entity_name"] for one in found] == ["OACI", "Federal Bureau of Investigation"]
    assert link("[ΥΠΠΟ|O]")[0]["entity_name"] == "Υπουργείο Πολιτισμού"


@pytest.mark.parametrize(
    ("language", "name", "id"),
    [
        ("pt", "Pequim", "Q956"),
        ("pt", "Genebra", "Q71"),
        ("es", "Ginebra", "Q71"),
        ("es", "Pacífico", "Q98"),
        ("pt", "Atlântico", "Q97"),
    ],
)
def test_a_translated_name_is_not_a_namesakes(language, name, id):
    assert wikidata(f"[{name}|L]", language=language) == [id]


@pytest.mark.parametrize(
    ("language", "names", "expected"),
    [
        ("en", "United States|America", [0, 0]),
        ("es", "Estados Unidos|América", [0, 1]),
        ("pt", "Estados Unidos|América", [0, 1]),
    ],
)
def test_america_is_the_united_states_only_in_english(language, names, expected):
    assert groups(*(f"[{name}|L]" for name in names.split("|")), language=language) == expected


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en", "Oklahoma|Oklahoma City"),
        ("en", "Samoa|American Samoa"),
        ("pt", "Gaza|Faixa de Gaza"),
    ],
)
def test_a_place_is_not_the_one_that_is_named_after_it(language, names):
    text = " and ".join(f"[{name}|L]" for name in names.split("|"))
    one, other = link_table(documents([text], language))[0]
    assert len({one["item"], other["item"], None}) == 3


def test_a_name_is_not_shown_by_a_label_that_lacks_it_or_adds_nothing():
    shown = [one["entity_name"] for one in link("[Mozart|P]", "[Obama|P]", language="en")]
    assert shown == ["Mozart", "Barack Obama"]
    assert link("[CNN|O]", language="es")[0]["entity_name"] == "CNN"
