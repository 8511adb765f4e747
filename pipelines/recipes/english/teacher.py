"""Labels sentences with BERT. Needs torch and transformers, which Onoma itself does not."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

BASE = "dslim/bert-base-NER", "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"
LARGE = "dslim/bert-large-NER", "6fe43d9ec0bba0f67e367ecd74399216fc409c7f"

Span = tuple[int, int, str, float]
"""Start, end, label, and the least probability that the teacher gave to one of its words."""

# Words as CoNLL-2003 cuts them, but for «London-based», which it would call MISC as a whole.
_WORD = re.compile(r"(?:[A-Z]\.)+|\b(?:Mrs?|Ms|Dr|St|Jr|Inc|Co)\.|['’]s\b|\w+(?:[-&'][A-Z]\w*)*|\S")
_BATCH = 16


class Teacher:
    """BERT, fine-tuned on CoNLL-2003."""

    def __init__(self, model: str, revision: str) -> None:
        import torch
        from transformers import AutoModelForTokenClassification, AutoTokenizer

        self.tokenizer = AutoTokenizer.from_pretrained(model, revision=revision)
        self.model = AutoModelForTokenClassification.from_pretrained(
            model, revision=revision, dtype=torch.bfloat16
        ).requires_grad_(False)

    def __call__(self, sentences: Sequence[str]) -> list[list[Span]]:
        """The names in each sentence."""
        found: list[list[Span]] = [[] for _ in sentences]
        order = sorted(range(len(sentences)), key=lambda at: len(sentences[at]))
        for first in range(0, len(order), _BATCH):
            batch = order[first : first + _BATCH]
            words = [list(_WORD.finditer(sentences[at])) for at in batch]
            for at, row, tags in zip(batch, words, self._tags(words), strict=True):
                found[at] = _spans(row, tags)
        return found

    def _tags(self, words: list[list[re.Match[str]]]) -> Iterator[list[tuple[str, float]]]:
        """A word takes the tag of its first piece, as in the teacher's training."""
        pieces: Any = self.tokenizer(
            [[word[0] for word in row] for row in words],
            is_split_into_words=True,
            padding=True,
            return_tensors="pt",
        )
        chances, tags = (x.tolist() for x in self.model(**pieces).logits.float().softmax(2).max(2))
        names = self.model.config.id2label
        for row, sentence in enumerate(words):
            first = {word: at for at, word in reversed(list(enumerate(pieces.word_ids(row))))}
            places = (first.get(word, 0) for word in range(len(sentence)))
            yield [(names[tags[row][at]], chances[row][at]) for at in places]


def _spans(words: Sequence[re.Match[str]], tags: Sequence[tuple[str, float]]) -> list[Span]:
    spans: list[Span] = []
    before = "O"
    for word, (tag, chance) in zip(words, tags, strict=True):
        if tag != "O" and tag == f"I-{before[2:]}":
            start, _, label, least = spans.pop()
            spans.append((start, word.end(), label, min(least, chance)))
        elif tag != "O":
            spans.append((*word.span(), tag[2:], chance))
        before = tag
    return spans
