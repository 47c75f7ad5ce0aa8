"""The ways in which a grid's lines can be a header and tables: the clues, and then flags or an answer."""

from __future__ import annotations

from kabe_rules.formats.descriptor import read_size
from kabe_rules.formats.grids.reading import LIKELY, POSSIBLE, UNUSUAL, Reading
from kabe_rules.formats.grids.words import (
    has_spaces_as_cells,
    is_blank,
    is_full_table,
    is_title,
    numbers_in,
    separator_of,
    words_of,
)
from kabe_rules.notation.digits import is_digits, whole_number
from kabe_rules.text.message import Message

WIDEST_GAP = 5
SHADING = "#xX*@B\u25a0\u2588\u2593\u2b1b"
LONGEST_HEADER = 1000


def bodies(lines: list[str]) -> list[Reading]:
    """List the lines without each header that they may have, and without the doubled line ends of a paste."""
    whole = [Reading(lines)]
    if len(lines) > 2 and not any(lines[1::2]):
        whole.append(whole[0].then(lines[::2], UNUSUAL if len(lines) < 5 else POSSIBLE))
    return [body for reading in whole for body in _headers(reading)]


def _headers(reading: Reading) -> list[Reading]:
    lines, found = reading.content, []
    for count in (1, 2):
        size = _size_in(lines[:count])
        for body in _bodies_below(lines[count:]) if size else []:
            cost = _header_cost(lines[:count], body)
            found.append(
                reading.then(body, cost, None if cost == LIKELY else Message("format.grid.note.size"))
            )
            found[-1].size = size
    return found if found and "x" in lines[0].lower() else [*found, reading]


def _size_in(head: list[str]) -> tuple[int, int] | None:
    """Read "4x5", two numbers, or the one number of a square. A contest first counts its puzzles."""
    if any(is_blank(line) or len(line) > LONGEST_HEADER for line in head):
        return None
    words = words_of(" ".join(head))
    if len(words) == 3 and words_of(head[0]) == ["1"]:
        words = words[1:]
    size = read_size(" ".join(words))
    if len(words) < 3 and all(is_digits(word) for word in words):
        size = whole_number(words[0]), whole_number(words[-1])
    return size if size and 0 not in size else None


def _bodies_below(lines: list[str]) -> list[list[str]]:
    """A gap may follow a header, and a contest's file ends with a size of zero."""
    start = next((at for at, line in enumerate(lines) if line), len(lines))
    found = [lines[start:]] + ([lines] if start and has_spaces_as_cells(lines) else [])
    if lines and lines[-1].split() in (["0"], ["0", "0"]):
        found += [body[:-1] for body in found]
    return [body for body in found if any(body)]


def _header_cost(head: list[str], body: list[str]) -> int:
    """Numbers that give the size by chance are rare, unless blanks round them show that they are a row."""
    if "x" in head[0].lower():
        return LIKELY
    if any(len(line.removesuffix(" ")) > len(" ".join(words_of(line))) for line in head):
        return UNUSUAL
    if has_spaces_as_cells(body) and not is_full_table(body):
        if {len(line) for line in head} == {len(body[-1])} == {len(body[0])}:
            return UNUSUAL if head[0].endswith(" ") else POSSIBLE
        return -POSSIBLE
    return LIKELY


def partitions(reading: Reading, count: int) -> list[list[list[str]]]:
    """List the ways to cut the lines into `count` tables: at empty lines, or into tables of equal height."""
    lines = reading.content
    blocks = _blocks(lines)
    found = [blocks] if len(blocks) == count else []
    end = len(lines)
    while end and is_blank(lines[end - 1]):
        end -= 1
    for total in sorted({end, len(lines)}):
        for gap in range(1, WIDEST_GAP + 1):
            stride, rest = divmod(total + gap, count)
            starts = range(0, total, stride or 1)
            if rest or stride <= gap:
                continue
            if all(_is_gap(line, reading) for start in starts[1:] for line in lines[start - gap : start]):
                tables = [lines[start : start + stride - gap] for start in starts]
                found += [] if tables in found else [tables]
    return found


def _blocks(lines: list[str]) -> list[list[str]]:
    blocks: list[list[str]] = [[]]
    for line in lines:
        if line:
            blocks[-1].append(line)
        elif blocks[-1]:
            blocks.append([])
    return [block for block in blocks if block]


def _is_gap(line: str, reading: Reading) -> bool:
    """Between two tables may stand empty lines, a title, and the header again."""
    return is_blank(line) or is_title(line) or (reading.size is not None and _size_in([line]) == reading.size)


def single_tables(reading: Reading) -> list[Reading]:
    """List the ways to read the lines as one table of clues, which its answer may follow."""
    lines, found = reading.content, []
    halves = [lines[: len(lines) // 2], lines[len(lines) // 2 :]]
    for clues, below in [*partitions(reading, 2), halves]:
        if _is_answer(below, clues, needs_clues=clues is halves[0]):
            found.append(reading.then(clues, -UNUSUAL, Message("format.grid.note.answer")))
    if "" not in lines or has_spaces_as_cells(lines):
        return [*found, reading]
    blocks = _blocks(lines)
    # Tables of one height are more likely two puzzles, and a table with zeros is more likely a faulty flag.
    is_table = len(blocks[-1]) == len(blocks[0]) > 1 and set(words_of(" ".join(blocks[-1]))) - {"1"}
    if separator_of(lines) and not is_table and "0" not in words_of(blocks[-1][0]):
        rows = [line for line in lines if line]
        found.append(reading.then(rows, UNUSUAL, Message("format.grid.note.empty-line"), is_guess=True))
    return found


def _is_answer(lines: list[str], clue_lines: list[str], needs_clues: bool) -> bool:
    """An answer has shading that the puzzle lacks, and either no numbers or just those of the puzzle."""
    text, clue_text = "".join(lines), "".join(clue_lines)
    if len(lines) != len(clue_lines) or not any(char in text and char not in clue_text for char in SHADING):
        return False
    numbers, clues = [[_clues_in(line) for line in table] for table in (lines, clue_lines)]
    return any(clues) and numbers == clues if needs_clues or any(numbers) else True


def _clues_in(line: str) -> str:
    return "".join(numbers_in(line)).replace("0", "")
