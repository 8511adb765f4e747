"""Runs the job on a little of everything, so that an image holds every kernel that it needs.

Numba compiles a kernel when it is first called. tests/pipelines/extract/test_image.py checks that
real archives call no other.
"""

import json
import sys
import tempfile
import textwrap
from pathlib import Path

from onoma.apps.cli import main

EXAMPLES = Path(__file__).parents[1] / "examples"
STORIES = {
    "el": (
        "Ο υπουργός Λεωνίδας Καρβελάκης είπε χθες στον Βόλο για τον Οργανισμό Λιμένος Βόλου (ΟΛΒ).",
        "Ο κ. Καρβελάκης και η Ελένη Καρβελάκη θα πάνε στη Λάρισα στις 3 Μαρτίου, είπε ο ΟΛΒ.",
    ),
    "en": (
        "Minister John Harlow spoke yesterday in Leeds about the Northern Ports Authority (NPA).",
        "Mr Harlow and Helen Harlow won't go to York on 3 March, the NPA said.",
    ),
    "es": (
        "El ministro Juan Olmedo habló ayer en Vigo de la Autoridad Portuaria Gallega (APG).",
        "El señor Olmedo y Elena Olmedo irán a Lugo el 3 de marzo, según dijo la APG.",
    ),
    "pt": (
        "O ministro João Valadão falou ontem em Braga da Autoridade Portuária Nacional (APN).",
        "O senhor Valadão e Helena Valadão não irão a Faro no dia 3 de março, disse a APN.",
    ),
}


def write_samples(folder: Path) -> None:
    """Each story as rows, plain, in capitals and hard-wrapped, and as a page in an old encoding."""
    for language, (first, second) in STORIES.items():
        both = f"{first} {second}"
        texts = [first, second, both.upper(), textwrap.fill(f"{both} " * 8, 60)]
        rows = (json.dumps({"text": t, "date": "2004-03-01", "language": language}) for t in texts)
        (folder / f"{language}.jsonl").write_text("\n".join(rows))
        page = f"<html><body><h1>{first}</h1>{f'<p>{both}' * 4}</body></html>"
        encoding = "cp1253" if language == "el" else "cp1252"
        (folder / f"{language}.html").write_text(page, encoding)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as samples, tempfile.TemporaryDirectory() as output:
        write_samples(Path(samples))
        job = ["extract", samples, str(EXAMPLES / "archive"), "--output", output, "--workers=1"]
        # With aliases the stored documents are redone, as they are on a later night.
        sys.exit(main(job) or main([*job, "--aliases", str(EXAMPLES / "aliases.csv")]))
