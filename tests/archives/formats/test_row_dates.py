from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.archives.errors import Unreadable
from onoma.archives.formats.row_dates import row_date


@pytest.mark.parametrize(
    "value",
    [
        *[
            "2012-03-25",
            "2012/3/25",
            "2012-03-25T23:30:00-05:00",
            "25/03/2012",
            "3/25/2012 1:00 PM",
        ],
        *["25.3.12", "25-03-2012", "Κυρ, 25/03/2012", 20120325, "20120325101500", 40993, "40993,5"],
        *[1332670000, 1332670000000, 1332670000.5, date(2012, 3, 25)],
    ],
)
def test_dates_with_one_reading(value):
    assert row_date(value, None) == "2012-03-25"


@pytest.mark.parametrize("value", [None, "", "0000-00-00", 0, 2012, "31/02/2012"])
def test_placeholders_are_no_date(value):
    assert row_date(value, None) is None


def test_words_are_left_to_the_language():
    assert row_date(" 25 Μαρτίου 2012", None) == "25 Μαρτίου 2012"


def test_two_readings_are_left_open():
    day = row_date("03/04/2012", None)
    assert (day, day.readings) == ("", {"dmy": "2012-04-03", "mdy": "2012-03-04"})
    assert row_date("04/04/2012", None) == "2012-04-04"
    assert row_date("03.04.2012", None) == "2012-04-03"


def test_a_date_that_contradicts_the_option_is_refused():
    with pytest.raises(Unreadable, match="does not fit"):
        row_date("03/25/2012", "dmy")


@given(
    st.dates(date(1936, 1, 1), date(2035, 12, 31)),
    st.sampled_from(
        [("dmy", "%d/%m/%Y"), ("dmy", "%d-%m-%y"), ("mdy", "%m/%d/%y"), ("ymd", "%y/%m/%d")]
    ),
)
def test_a_stated_order_reads_back_what_was_written(day, spelling):
    order, pattern = spelling
    assert row_date(day.strftime(pattern), order) == day.isoformat()
