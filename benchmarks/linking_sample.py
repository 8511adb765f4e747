"""Prints 200 random Greek entities that get a Wikidata or GeoNames id, for a reader to check."""

import argparse
import random
from collections import Counter, defaultdict

from benchmarks.common import json_lines
from benchmarks.linking import ARCHIVE, greek_archive, link
from onoma.models.knowledge import knowledge

SIZE, NEAR = 200, 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=20, help="1 to 19 were kept for tuning")
    seed, known = parser.parse_args().seed, knowledge()
    archive = greek_archive(json_lines(ARCHIVE / "mentions.jsonl.gz"))
    rows, document = link(archive).to_pylist(), archive.mentions.spans.document
    entities = defaultdict(list)
    for at, row in enumerate(rows):
        item = row["item"]
        if item is not None and (known["wikidata"][item] or known["geonames_id"][item]):
            entities[row["entity_id"]].append(at)
    print(f"Of {len(entities):,}: names, mentions => item | names near one mention")
    for number, id in enumerate(random.Random(seed).sample(sorted(entities), SIZE)):
        mentions = entities[id]
        at = mentions[len(mentions) // 2]
        item, around = rows[at]["item"], range(max(at - NEAR, 0), min(at + NEAR, len(rows)))
        near = dict.fromkeys(rows[n]["name"] for n in around if document[n] == document[at])
        del near[rows[at]["name"]]
        names = "/".join(
            name for name, _ in Counter(rows[n]["name"] for n in mentions).most_common(2)
        )
        meaning = known.labels([item], "en")[0], known["kind"][item], known["country"][item]
        print(number, names, len(mentions), "=>", *meaning, "|", ", ".join(list(near)[:NEAR]))


if __name__ == "__main__":
    main()
