"""Retype a corpus in every form of grid, write it in every format, and count what reads back.

Usage: python -m benchmarks.readers PUZZLES.jsonl [--every N]. It also times the refusal of oversized text.
"""

import argparse
import json
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from kabe_rules import FORMATS, CannotExpress, KabeError, Puzzle, parse, read, write
from kabe_rules.formats.penpa.packing import packed
from kabe_server.reading.decoding import decode_source
from tests.rules.formats.retyping import FORMS, retyped

OUTCOMES = ("right", "wrong, with a note", "refused", "wrong, silently")
MEGABYTE = 10**6
OVERSIZED = {
    "lines of http://a": "http://a\n",
    "long lines of http://a": "http://a " * 30 + "\n",
    "1,1,1 on one line": "1,",
    "lines of 1,1,1": "1,1,1\n",
    "long lines of 1,1,1": "1," * 150 + "\n",
    "brackets": "[",
    "a list of lists": "[[1,1],",
    "box drawing": "\u2502 \u2500",
    "tags": "<puzzle>",
    "a Penpa+ link": "m=edit&p=AAAA",
}


def outcome(text: str, puzzle: Puzzle) -> str:
    try:
        parsed = parse(decode_source(text))
    except KabeError:
        return OUTCOMES[2]
    return OUTCOMES[0] if parsed.puzzle == puzzle else OUTCOMES[1] if parsed.notes else OUTCOMES[3]


def text_of(puzzle: Puzzle, form: str) -> str | None:
    with suppress(CannotExpress):
        return write(puzzle, form) if form in FORMATS else retyped(puzzle, form)
    return None


def refusal_seconds(text: str) -> float:
    start = time.process_time()
    with suppress(KabeError):
        parse(decode_source(text))
        raise SystemExit("an oversized text was read")
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--every", type=int, default=1, help="Take only every Nth puzzle.")
    arguments = parser.parse_args()
    puzzles = [
        read(json.loads(line)) for line in arguments.corpus.read_text().splitlines()[:: arguments.every]
    ]
    total: Counter[str] = Counter()
    for form in [*FORMATS, *FORMS]:
        counts = Counter(outcome(text, puzzle) for puzzle in puzzles if (text := text_of(puzzle, form)))
        total += counts
        print(f"{form:40}", *[f"{counts[name]} {name};" for name in OUTCOMES if counts[name]], flush=True)
    print(f"{'all':40}", *[f"{total[name]} {name};" for name in OUTCOMES])
    texts = {name: piece * (MEGABYTE // len(piece)) for name, piece in OVERSIZED.items()}
    texts["a Penpa+ link that unpacks to 1 MB"] = "m=edit&p=" + packed(["0" * MEGABYTE])
    for name, text in texts.items():
        print(f"refused in {refusal_seconds(text):.3f} s: {name}")


if __name__ == "__main__":
    main()
