import gc

import pytest

from onoma.common.garbage import rare_collections


@pytest.fixture(autouse=True)
def usual():
    before = gc.get_threshold()
    gc.set_threshold(700, 10, 10)
    yield
    gc.set_threshold(*before)


def test_the_setting_is_put_back_after_a_failure():
    with pytest.raises(KeyError), rare_collections(5_000):
        assert gc.get_threshold() == (5_000, 10, 10)
        raise KeyError
    assert gc.get_threshold() == (700, 10, 10)


def test_it_is_put_back_when_two_threads_leave_in_the_order_they_came():
    first, second = rare_collections(), rare_collections()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert gc.get_threshold() == (700, 10, 10)


@pytest.mark.parametrize("own", [0, 10**7])
def test_a_program_that_collects_more_rarely_keeps_its_setting(own):
    gc.set_threshold(own)
    with rare_collections():
        assert gc.get_threshold()[0] == own
