import random
from itertools import chain

import pyarrow as pa
import pytest

from benchmarks.runs import snapshot
from onoma.transforms import linking
from tests.pipelines.archive import run, write_rows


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


def test_a_large_block_is_linked_alike_a_year_at_a_time(tmp_path, monkeypatch):
    full, bare = "Ο Λεωνίδας Καρβελάκης μίλησε στη Βουλή.", "Ο κ. Καρβελάκης μίλησε στη Βουλή."
    dated = [(full, 2001), (bare, 2001), (bare, 2002), (bare, 2005), (full, None), (bare, None)]
    rows = [
        {"id": n, "text": text, "date": year and f"{year}-03-08"}
        for n, (text, year) in enumerate(dated)
    ]
    run(tmp_path / "whole", write_rows(tmp_path / "in.jsonl", rows))
    monkeypatch.setattr(linking, "_ROWS_AT_ONCE", 1)
    run(tmp_path / "parted", tmp_path / "in.jsonl")
    tables = snapshot(tmp_path / "parted")
    assert tables == snapshot(tmp_path / "whole")
    people = {row["name"]: row["mentions"] for row in tables["entities"] if row["type"] == "PERSON"}
    assert people == {"Λεωνίδας Καρβελάκης": 5, "Καρβελάκης": 1}
