"""Fuzz the format readers: `pip install atheris`, then `python -m tests.fuzz_readers -max_total_time=600`.

Nothing but Kabe's own error may come out, nothing may be slow, and what is read must survive being written.
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["kabe_rules", "kabe_server"]):
    import kabe_rules.formats.detection
    import kabe_rules.formats.plain_grid  # noqa: F401 (they load lazily, and must be instrumented)
    from kabe_rules import FORMATS, KINDS, CannotExpress, KabeError, parse, write
    from kabe_server.reading.decoding import decode_source

from tests.rules.cases import CHOCO, ERROR_CASES, FORMAT_CASES, NURIKABE


def try_input(data):
    kind = (None, *KINDS)[len(data) % (len(KINDS) + 1)]
    try:
        puzzle = parse(decode_source(data), kind).puzzle
    except KabeError as error:
        assert str(error).isprintable()  # noqa: PT017
        return
    try:
        text = write(puzzle, FORMATS[len(data) % len(FORMATS)])
    except CannotExpress:
        return
    assert parse(decode_source(text), puzzle.kind).puzzle == puzzle


def main():
    seeds = [case[1] for case in FORMAT_CASES + ERROR_CASES] + [json.dumps(NURIKABE), json.dumps(CHOCO)]
    with tempfile.TemporaryDirectory() as folder:
        for number, seed in enumerate(seeds):
            Path(folder, str(number)).write_text(seed, "utf-8")
        atheris.Setup([*sys.argv, "-timeout=5", "-max_len=2048", folder], try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
