"""What a project gives back: its answers as a corpus, and its model."""

from onoma.apps.annotator.ledger import Ledger
from onoma.common.errors import OnomaError
from onoma.models import markup
from onoma.models.active.learner import Learner
from onoma.models.active.pool import Labels

SUFFIXES = (".jsonl", ".conll", ".onoma")


def export(ledger: Ledger, labels: Labels, suffix: str) -> bytes:
    """The content of a file that ends in `suffix`. Both corpora tell unlabelled from "no name"."""
    if not len(labels):
        raise OnomaError("there is nothing to export yet: the project has no answers")
    if suffix == ".onoma":
        return Learner(ledger.start, ledger.pool).train(labels).to_bytes()
    examples = ledger.pool.examples(labels, ledger.start.types)
    if suffix == ".conll":
        tokens = ledger.start.tokenizer([example.text for example in examples])
        mentions, known = [e.entities for e in examples], [e.known or () for e in examples]
        return "".join(markup.conll(tokens, mentions, known)).encode()
    return "".join(
        markup.json_line(
            e.text,
            e.entities,
            e.id,
            title=e.text.partition("\n")[0] if e.titled else None,
            known=e.known,
        )
        for e in examples
    ).encode()
