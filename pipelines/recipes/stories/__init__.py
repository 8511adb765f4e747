"""Invented news to train on: stories that a model wrote, with names drawn into their slots.

README.md in this folder gives the format. Whatever a filled story comes to say is invented.
"""

from onoma.pipelines.recipes.stories.slots import Choices, Slots, read_slots, written_out
from onoma.pipelines.recipes.stories.writer import filled, write_stories

CREDIT = "Invented news, written and labelled by a model for Onoma (Apache-2.0)"

__all__ = ["CREDIT", "Choices", "Slots", "filled", "read_slots", "write_stories", "written_out"]
