"""Fuzz the format readers: `pip install atheris`, then `python -m tests.fuzz_readers -max_total_time=600`.

Nothing but Kabe's own error may come out, nothing may be slow, and what is read must survive being written.
"""

import base64
import json
import sys
import tempfile
import zlib
from importlib import import_module
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["kabe_rules", "kabe_server"]):
    # The readers load lazily, and must be instrumented.
    for name in ["detection", "short_forms", "xml_file", "grids.writing", "penpa.reading", "penpa.writing"]:
        import_module(f"kabe_rules.formats.{name}")
    from kabe_rules import FORMATS, KINDS, CannotExpress, KabeError, parse, write
    from kabe_rules.formats.penpa.packing import unpacked
    from kabe_server.reading.decoding import decode_source

from tests.rules.cases import CHOCO, ERROR_CASES, FORMAT_CASES, NURIKABE
from tests.rules.formats.retyping import FORMS, retyped


def try_input(data):
    kind = (None, *KINDS)[len(data) % (len(KINDS) + 1)]
    if data.startswith(b"square"):  # A change to a packed drawing would only damage the packing.
        data = b"m=edit&p=" + base64.b64encode(zlib.compress(data, wbits=-15))
    try:
        puzzle = parse(decode_source(data), kind).puzzle
    except KabeError as error:
        assert str(error).isprintable()  # noqa: PT017
        return
    try:
        text = write(puzzle, FORMATS[len(data) % len(FORMATS)])
    except CannotExpress:
        return
    assert parse(decode_source(text)).puzzle == puzzle


def main():
    seeds = [case[1] for case in FORMAT_CASES + ERROR_CASES if isinstance(case[1], str)]
    for parsed in map(parse, ["4x4:2_*1.d.3c.c1", "4x2:2c.b11:d.1:4.4:0.0.8.8"]):
        drawing = unpacked(write(parsed.puzzle, "penpa", parsed.board).partition("&p=")[2])
        seeds += ["\n".join(drawing), *filter(None, (retyped(parsed.puzzle, form) for form in FORMS))]
    seeds += [json.dumps(NURIKABE), json.dumps(CHOCO)]
    with tempfile.TemporaryDirectory() as folder:
        for number, seed in enumerate(seeds):
            Path(folder, str(number)).write_text(seed, "utf-8")
        atheris.Setup([*sys.argv, "-timeout=5", "-max_len=2048", folder], try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
