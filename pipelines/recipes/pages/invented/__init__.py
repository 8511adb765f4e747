"""Random pages for the classifier to learn from.

The real pages at hand are from 2011 on, and few of them are live blogs, have a paywall or print
no headline. The classifier sees no words but a few cues, so all others are nonsense.
"""

import random

from onoma.pipelines.recipes.pages.invented.modern import ModernSite
from onoma.pipelines.recipes.pages.invented.old import OldSite
from onoma.pipelines.recipes.pages.marks import MARK

_OLD_SHARE = 0.68


def invent_page(seed: int) -> str:
    """The markup that `seed` stands for, with the marks of `pages.marks`."""
    chance = random.Random(seed)
    return (OldSite if chance.random() < _OLD_SHARE else ModernSite)(chance).page()


def plain_page(seed: int) -> str:
    """The same page without its marks."""
    return MARK.sub("", invent_page(seed))
