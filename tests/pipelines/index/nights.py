"""Tables written straight from marked-up text, so that no test depends on what a model finds."""

import datetime
import re
from collections import Counter, defaultdict

import pyarrow as pa
import pyarrow.parquet as pq

from onoma.tables import commit, layout
from onoma.tables.data_files import DataFile
from onoma.tables.folder import Folder
from onoma.tables.schemas import TABLES

TYPES = {"P": "PERSON", "O": "ORGANIZATION", "L": "LOCATION", "M": "MISC", "D": "DATE"}
MARK = re.compile(r"\[([POLMD]) ([^]|]+)(?:\|([^]|]+))?(?:\|([^]]+))?]")


def document(doc_id, marked, published="2004-08-13", language="el", **columns):
    """Rows from text such as `[P Σημίτη|Κώστας Σημίτης]` or `[D τότε|1974-07-01/1974-07-31]`.

    The first of several lines is the title. An entity's id is its type's letter and its name,
    or the name that it is linked to, which follows a second bar.
    """
    text, mentions, at = "", [], 0
    for found in MARK.finditer(marked):
        letter, printed, meaning = found[1], found[2], found[3] or found[2]
        text, at = text + marked[at : found.start()] + printed, found.end()
        mention = {"doc_id": doc_id, "text": printed, "type": TYPES[letter]}
        mention |= {"start_char": len(text) - len(printed), "end_char": len(text)}
        if letter == "D":
            days = [datetime.date.fromisoformat(day) for day in meaning.split("/")]
            mention |= {"value": meaning, "date_start": days[0], "date_end": days[-1]}
        else:
            mention |= {"name": meaning, "entity_id": f"{letter}/{found[4] or meaning}"}
        mentions.append(mention)
    text += marked[at:]
    row = {"doc_id": doc_id, "source": f"{doc_id}.html", "language": language, "text": text}
    row["title"] = text.partition("\n")[0] if "\n" in text else None
    row["published"] = published and datetime.date.fromisoformat(published)
    return row | columns, mentions


class Nights:
    """An output folder to which each `commit` adds a run.

    `facts` gives some entities' further columns. With it, the folder has a `names` table too, and
    so counts as linked.
    """

    def __init__(self, path, facts=None):
        self.facts = facts
        self.path, self.folder = path, Folder.at(path)
        self.documents, self.run, self._changes = {}, 0, []
        commit.claim(self.folder)

    def commit(self, *written, removed=(), erased=0):
        self.run += 1
        changes = [(doc_id, "removed") for doc_id in removed if self.documents.pop(doc_id, None)]
        changes += [(row["doc_id"], "changed") for row, _ in written]
        self.documents |= {row["doc_id"]: (row, mentions) for row, mentions in written}
        rows = [{"run": self.run, "doc_id": doc_id, "change": how} for doc_id, how in changes]
        self._changes.append(DataFile("changes", self._write("changes", 0, rows), len(rows), 0))
        files, every = list(self._changes), list(self.documents.values())
        for part, some in enumerate((every[::2], every[1::2])):
            mentions = [mention for _, own in some for mention in own]
            self._write("mentions", part, mentions)
            companions = {"mentions": len(mentions)} if mentions else {}
            name = self._write("documents", part, [row for row, _ in some])
            files.append(DataFile("documents", name, len(some), 0, companions))
        for kind, rows in self._entities().items():
            files.append(DataFile(kind, self._write(kind, 0, rows), len(rows), 0))
        report = {
            "finished": datetime.datetime.now().isoformat(),
            "documents": {"erased": erased},
            "totals": {"documents": len(every)},
        }
        made = commit.Commit(self.run, "test", files, report=report)
        commit.finish(self.folder, commit.write(self.folder, made))
        return self

    def texts(self):
        return {doc_id: row["text"] for doc_id, (row, _) in self.documents.items()}

    def _entities(self):
        mentions = defaultdict(list)
        for _, own in self.documents.values():
            for mention in filter(lambda mention: "entity_id" in mention, own):
                mentions[mention["entity_id"]].append(mention)
        entities = [
            {"entity_id": entity_id, "type": own[0]["type"], "name": entity_id[2:]}
            | {"mentions": len(own), "documents": len({mention["doc_id"] for mention in own})}
            | (self.facts or {}).get(entity_id, {})
            for entity_id, own in mentions.items()
        ]
        names = [
            {"name_id": entity_id[:2] + name, "name": name, "entity_id": entity_id}
            | {"mentions": count, "reason": "test"}
            for entity_id, own in mentions.items()
            for name, count in Counter(mention["name"] for mention in own).items()
        ]
        return {"entities": entities} | ({} if self.facts is None else {"names": names})

    def _write(self, kind, part, rows):
        name = f"{self.run:06}-{part:016}.parquet"
        with self.folder.create(
            f"{layout.Workspace(self.folder, self.run).root}/{kind}/{name}"
        ) as file:
            pq.write_table(pa.Table.from_pylist(rows, TABLES.get(kind)), file, row_group_size=3)
        return name
