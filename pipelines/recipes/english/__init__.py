"""What the English model needs beyond its one small corpus. SOURCES.md has the licences."""

from pathlib import Path

LABELLED = Path(__file__).with_name("model-labelled.jsonl.gz")
WIKINEWS = Path(__file__).with_name("wikinews.jsonl.gz")
WORDNET = Path(__file__).with_name("wordnet.json.gz")
