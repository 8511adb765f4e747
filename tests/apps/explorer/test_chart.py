from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.apps.explorer.chart import axis, divided
from onoma.apps.explorer.form import Form
from onoma.apps.search.query import Period

YEAR = {f"2000-{month:02}": 10 for month in range(4, 13)}


@pytest.mark.parametrize(
    ("months", "expected"),
    [
        (YEAR | {"1970-01": 2, "2003-05": 1, "2026-01": 3}, ("month", "2000-04", "2000-12")),
        (YEAR | {"2001-02": 1}, ("month", "2000-04", "2001-02")),
        (YEAR | {"1970-01": 30}, ("year", "1970", "2000")),
        ({"2000-02": 7, "2024-01": 1}, ("day", "2000-02-01", "2000-02-29")),
        ({"2000-02": 1, "2024-01": 1}, ("year", "2000", "2024")),
        ({f"{year}-06": year - 1949 for year in range(1950, 2020)}, ("year", "1950", "2019")),
    ],
)
def test_only_a_few_far_dates_are_left_off(months, expected):
    unit, periods = axis([Counter(months)])
    assert (unit, periods[0], periods[-1]) == expected


def test_a_rare_name_beside_a_common_one_is_no_stray():
    assert axis([Counter(YEAR), Counter(), Counter({"1970-01": 2})])[1][0] == "1970"


@given(st.lists(st.dates().map(str), min_size=1, max_size=12))
def test_a_chart_loses_no_count_and_is_in_order(days):
    _, periods = axis([Counter(day[:7] for day in days)])
    series = divided(Counter(days), periods)
    assert (sum(series.counts) + series.earlier + series.later) == len(days)
    assert periods == sorted(periods) and sum(series.counts) >= 0.75 * len(days)


@given(st.lists(st.dates(), min_size=3, max_size=3).map(sorted), st.sampled_from([4, 7, 10]))
def test_a_bar_leads_to_where_its_period_and_the_search_overlap(days, length):
    first, inside, last = map(str, days)
    bar = Period.between(inside[:length], inside[:length])
    opened = Form().plus("from", first).plus("to", last).during(inside[:length], inside[:length])
    assert opened.published() == Period(max(bar.first, days[0]), min(bar.last, days[2]))
