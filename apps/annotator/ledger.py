"""A project's answers, and the labels on the pool's tokens that they add up to."""

from onoma.apps.annotator.project import Answer, Project
from onoma.models.active.pool import NO_NAME, Labels, Pool, Span
from onoma.models.active.start import with_types


class Ledger:
    """Nothing changes in memory until it is on disk."""

    def __init__(self, project: Project) -> None:
        self.project = project
        # First, since another process may be adding answers, and after them types and documents.
        self.answers = project.answers()
        self.start = with_types(project.start(), project.settings()["types"])
        self.pool = Pool(project.documents(), self.start.tokenizer)
        self.labels = Labels.none(len(self.pool))
        for answer in self.answers:
            self._apply(answer)

    def add(self, answer: Answer) -> None:
        self.project.add_answer(answer)
        self.answers.append(answer)
        self._apply(answer)

    def undo(self) -> Answer:
        """Withdraw the last answer, and bring back any that it had replaced."""
        self.project.drop_last_answer()
        last, labels = self.answers.pop(), self.labels
        labels.clear(*self.pool.tokens.first[last.document : last.document + 2])
        for answer in self.answers:
            if answer.document == last.document:
                self._apply(answer)
        return last

    def span(self, document: int, start: int, end: int, type_: str | None) -> Span:
        """A stored span, in the pool's tokens."""
        number = NO_NAME if type_ is None else self.start.types.index(type_)
        return Span(*self.pool.covering(document, start, end), number)

    def stored(self, span: Span) -> tuple[int, int, int, str | None]:
        """The inverse of `span`."""
        name = None if span.type == NO_NAME else self.start.types[span.type]
        return *self.pool.locate(span), name

    def _apply(self, answer: Answer) -> None:
        span = self.span(*answer[:4])
        if answer.skipped:
            self.labels.skipped[span.start : span.end] = True
        else:
            self.labels.put(span, answer.stage)
