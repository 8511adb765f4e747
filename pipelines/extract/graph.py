"""The run as one Beam graph, from planning to commit. No step needs the driver or its disk."""

from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PCollection

from onoma import transforms as t
from onoma.transforms.job import Job
from onoma.transforms.planning import Plan


def extract(pipeline: beam.Pipeline, job: Job | Plan) -> PCollection[Any]:
    """Run `job`, and give the tables' row counts. A driver that has planned it passes the plan."""
    return (
        pipeline
        | t.ListInputs(job)
        | t.ReadArchives()
        | t.StripMarkup()
        | t.KeepBestCapture()
        | t.GroupByDocument()
        | t.TagTemporal()
        | t.FirstPass()
        | t.SecondPass()
        | t.NormalizeMentions()
        | t.LinkEntities()
        | t.WriteEntityTables()
    )
