import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.tables import staging
from onoma.tables.folder import Folder
from onoma.tables.layout import Workspace

SLOTS = st.integers(-(2**63), 2**63 - 1) | st.integers(0, 5)


@given(st.lists(st.lists(SLOTS, max_size=20), max_size=4), st.integers(1, 6))
def test_each_row_is_in_one_shard_with_all_of_its_slot(files, count):
    workspace, staged = Workspace(Folder.at("memory://staging"), 1), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(staging, "_CHUNK_BYTES", 1)
        patch.setattr(staging, "_CHUNK_ROWS", 3)
        patch.setattr(staging, "RUN_BYTES", 40)
        for slots in files:
            writer = staging.StagingWriter(workspace)
            for start in range(0, len(slots), 7):
                writer.add(
                    "rows", pa.table({"slot": pa.array(slots[start : start + 7], pa.int64())})
                )
            staged += writer.close()
    found = [
        [slot for rows in shard.scan(workspace.folder) for slot in rows["slot"].to_pylist()]
        for shard in staging.shards(staged, count)
    ]
    workspace.folder.remove_all(workspace.root)
    assert sorted(slot for slots in found for slot in slots) == sorted(s for f in files for s in f)
    assert sum(len(set(slots)) for slots in found) == len({s for slots in files for s in slots})


def test_a_shard_of_one_year_reads_no_other_years_rows(monkeypatch):
    monkeypatch.setattr(staging, "_CHUNK_BYTES", 1)
    workspace = Workspace(Folder.at("memory://years"), 1)
    slots = [(number % 10 << 53) + number for number in range(500)]
    staged = staging.stage(workspace, pa.table({"slot": slots}))
    years = staging.cut(staged, [(year << 53, (year + 1 << 53) - 1) for year in range(10)])
    workspace.folder.remove_all(workspace.root)
    assert [sum(file.rows for file in shard.files) for shard in years] == [50] * 10
