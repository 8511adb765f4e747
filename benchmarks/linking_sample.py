"""Prints 200 random Greek entities that get a Wikidata or GeoNames id, for a reader to check."""

import argparse
import random
from collections import Counter, defaultdict

from benchmarks.common import json_lines
from benchmarks.linking import ARCHIVE, greek_archive, link
from onoma.models.knowledge import knowledge

SIZE, NEAR, SHOWN = 200, 3, 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=21, help="lower ones were used for tuning")
    seed, known = parser.parse_args().seed, knowledge()
    archive = greek_archive(json_lines(ARCHIVE / "mentions.jsonl.gz"))
    rows, document = link(archive).to_pylist(), archive.mentions.spans.document.tolist()
    entities = defaultdict(list)
    for at, row in enumerate(rows):
        item = row["item"]
        if item is not None and (known["wikidata"][item] or known["geonames_id"][item]):
            entities[row["entity_id"]].append(at)
    ids = [row["entity_id"] for row in rows if row["entity_id"]]
    print(f"{len(entities):,} of {len({*ids}):,} entities get an id,", end=" ")
    print(f"with {sum(map(len, entities.values())) / len(ids):.1%} of the mentions.")
    print(f"Each line: names, mentions => item | the names near up to {SHOWN} mentions")

    def near(at: int) -> str:
        around = range(max(at - NEAR, 0), min(at + NEAR + 1, len(rows)))
        names = (rows[n]["name"] for n in around if document[n] == document[at])
        return ", ".join(name for name in dict.fromkeys(names) if name != rows[at]["name"])

    for number, id in enumerate(random.Random(seed).sample(sorted(entities), SIZE), 1):
        mentions, item = entities[id], rows[entities[id][0]]["item"]
        names = Counter(rows[at]["name"] for at in mentions).most_common(2)
        # The item, and the place that holds it.
        meaning = *known.labels(known.around(item)[:2], "en"), known["kind"][item]
        each = list({document[at]: at for at in mentions}.values())
        shown = each[:: -(-len(each) // SHOWN)]
        print(number, "/".join(name for name, _ in names), len(mentions), "=>", end=" ")
        print(*meaning, known["country"][item], f"Q{known['wikidata'][item]}", sep=", ", end=" | ")
        print(" | ".join(map(near, shown)))


if __name__ == "__main__":
    main()
