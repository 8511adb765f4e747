import random
from itertools import chain

import pyarrow as pa
import pytest

from onoma.transforms import linking


@pytest.mark.parametrize("order", [sorted, list])
def test_the_parts_of_a_shard_hold_whole_blocks(order, monkeypatch):
    monkeypatch.setattr(linking, "_ROWS_AT_ONCE", 50)
    chance = random.Random(0)
    runs = [order(chance.choices(range(-30, 30), k=100)) for _ in range(3)]
    parts = [
        part["block"].to_pylist()
        for part in linking._whole_blocks(pa.table({"block": pa.chunked_array(runs)}))
    ]
    assert sorted(chain(*parts)) == sorted(chain(*runs))
    assert sum(len(set(part)) for part in parts) == len({*chain(*runs)})
    assert len(parts) == 6
    assert max(map(len, parts)) < 70
