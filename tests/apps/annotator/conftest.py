from contextlib import closing

import pytest

from onoma.apps.annotator.ledger import Ledger
from onoma.apps.annotator.project import Project
from onoma.apps.annotator.session import Session
from onoma.models.active.start import from_nothing
from onoma.models.active.strategies import STRATEGIES
from tests.models.active.invented import TYPES, news


@pytest.fixture
def open_session(tmp_path):
    """Gives a session of a project on the given documents; by default, from nothing."""
    with closing(Project(tmp_path / "project")) as project:

        def make(documents=None, strategy="local-diversity", start=None, added=(), **options):
            if not project.exists:
                start = start or from_nothing("el", TYPES)
                project.create(start, documents or news(40), types=start.types)
            project.extend(types=[*project.settings()["types"], *added])
            return Session(Ledger(project), STRATEGIES[strategy], **options)

        yield make
