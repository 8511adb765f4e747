"""A project's answers, and the labels on the pool's tokens that they add up to."""

from collections import defaultdict

from onoma.apps.annotator.project import DROP, REVIEW, Answer, Project
from onoma.models.active.pool import NO_NAME, Labels, Pool, Span
from onoma.models.active.start import with_only


class Ledger:
    """Nothing changes in memory until it is on disk.

    A change of mind is one more answer, so it can be undone like any other.
    """

    def __init__(self, project: Project) -> None:
        self.project = project
        # First, since another process may be adding answers, and after them types and documents.
        self.answers = project.answers()
        self.start = with_only(project.start(), project.settings()["types"])
        self.pool = Pool(project.documents(), self.start.tokenizer)
        self.labels = Labels.none(len(self.pool))
        # By document: the answers that hold, under the numbers at which they were first given.
        self._standing: dict[int, dict[int, Answer]] = defaultdict(dict)
        self._replay({answer.document for answer in self.answers})

    def add(self, answer: Answer) -> None:
        self.project.add_answer(answer)
        self.answers.append(answer)
        self._apply(len(self.answers) - 1)

    def remove(self, number: int) -> Answer:
        """Delete the answer of that number, and bring back any that it had replaced."""
        self.project.remove_answer(number)
        removed = self.answers.pop(number)
        self._replay({removed.document, *(later.document for later in self.answers[number:])})
        return removed

    def standing(self) -> dict[int, Answer]:
        """The answers, skips and drops that hold, as last changed: by number, oldest first."""
        return dict(sorted(pair for held in self._standing.values() for pair in held.items()))

    def span(self, document: int, start: int, end: int, type_: str | None) -> Span:
        """A stored span, in the pool's tokens."""
        number = self.start.types.index(type_) if type_ in self.start.types else NO_NAME
        return Span(*self.pool.covering(document, start, end), number)

    def guess(self, answer: Answer) -> Span:
        """What was on the page when `answer` was given."""
        return self.span(answer.document, answer.guess_start, answer.guess_end, answer.guess_type)

    def stored(self, span: Span) -> tuple[int, int, int, str | None]:
        """The inverse of `span`."""
        name = None if span.type == NO_NAME else self.start.types[span.type]
        return *self.pool.locate(span), name

    def _replay(self, documents: set[int]) -> None:
        for document in documents:
            self._standing[document].clear()
            self._relabel(document)
        for number, answer in enumerate(self.answers):
            if answer.document in documents:
                self._apply(number)

    def _apply(self, number: int) -> None:
        answer = self.answers[number]
        held, again = self._standing[answer.document], answer.reason in (DROP, REVIEW)
        # An answer of a type that was removed counts as withdrawn, until the type comes back.
        void = not answer.skipped and answer.type not in (None, *self.start.types)
        if any(other.reason == DROP for other in held.values()):
            return
        if answer.reason == DROP:
            held.clear()
        elif answer.reason == REVIEW:
            void, shown = void or answer.skipped, self.guess(answer)[:2]
            if same := [at for at, other in held.items() if self.span(*other[:4])[:2] == shown]:
                number, first = same[-1], held.pop(same[-1])
                answer = first._replace(
                    start=answer.start, end=answer.end, type=answer.type, skipped=answer.skipped
                )
        if not void:
            for at in [at for at, other in held.items() if answer.replaces(other)]:
                del held[at]
            held[number] = answer
            self._label(answer)
        if again:
            self._relabel(answer.document)

    def _relabel(self, document: int) -> None:
        self.labels.clear(*self.pool.tokens.first[document : document + 2])
        for answer in self._standing[document].values():
            self._label(answer)

    def _label(self, answer: Answer) -> None:
        span = self.span(*answer[:4])
        if answer.skipped:
            self.labels.skipped[span.start : span.end] = True
        else:
            self.labels.put(span, answer.stage)
