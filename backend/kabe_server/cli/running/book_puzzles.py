"""Gathering a book's puzzles on every core: reading, generating and grading them, and finding their hints."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import Any, NamedTuple, TypeVar

from kabe_engine.generator.generate import SEED_LIMIT
from kabe_engine.logic.technique import HARD_TIER
from kabe_rules import LEVELS, BadField, Board, KabeError, read
from kabe_rules.kinds.registry import kind_name
from kabe_rules.text.message import Message
from kabe_rules.text.words import printable
from kabe_server.catalogue.fingerprint import fingerprint
from kabe_server.cli.input.puzzle_file import CreditedPuzzle, puzzles_in
from kabe_server.cli.input.site_settings import collected_puzzles
from kabe_server.cli.output.terminal import progress_bar, say_aside
from kabe_server.cli.running.parallel import run_in_order
from kabe_server.cli.running.saved_work import SavedWork
from kabe_server.cli.running.series import MOST_REPEATS
from kabe_server.command_language import command_language
from kabe_server.daily.weekly_plan import utc_today
from kabe_server.export.book.content import BookPuzzle, BookSettings, Hint
from kabe_server.export.book.plan import MOST_PUZZLES, ChapterPlan, printable_text
from kabe_server.export.book.puzzle_pages import check_fit
from kabe_server.workers import engine
from kabe_server.workers.generation import make_puzzle
from kabe_server.workers.pool import EnginePool

Item = TypeVar("Item")
Result = TypeVar("Result")


class GivenPuzzle(NamedTuple):
    """A puzzle of a file or a collection, with its place there for messages."""

    place: Message | str
    credited: CreditedPuzzle


class Graded(NamedTuple):
    credited: CreditedPuzzle
    level: str
    score: float


def given_puzzles(chapter: ChapterPlan, settings: BookSettings) -> list[GivenPuzzle]:
    """Read a chapter's file or collection. Raises BadField at the first puzzle that cannot be printed."""
    found: list[GivenPuzzle] = []
    name = printable(str(chapter.file or chapter.collection))
    for place, credited in islice(_read(chapter, name), chapter.count):
        try:
            if isinstance(credited, KabeError):
                raise credited
            if len(found) == MOST_PUZZLES:
                raise BadField(Message("book.too-many", most=MOST_PUZZLES))
            check_fit(credited.puzzle.width, credited.puzzle.height, settings)
            for text in credited[1:]:
                printable_text(text)
        except KabeError as error:
            raise BadField(Message("cli.book.fault", place=place, cause=error.cause)) from None
        found.append(GivenPuzzle(place, credited))
    if len(found) < (chapter.count or 1):
        raise BadField(Message("cli.book.short-file", file=name, found=len(found), count=chapter.count or 1))
    return found


def _read(chapter: ChapterPlan, name: str) -> Iterator[tuple[Message | str, CreditedPuzzle | KabeError]]:
    kind = chapter.arguments.get("kind")
    for line, credited in puzzles_in(str(chapter.file), kind) if chapter.file else ():
        yield Message("cli.book.place", file=name, line=line), credited
    for row in collected_puzzles(chapter.collection) if chapter.collection else ():
        if kind in (None, row.kind) and row.is_listed(utc_today()):
            yield row.code, CreditedPuzzle(read(row.puzzle), row.title, row.author, row.source)


class Gatherer:
    """Gathers one book's puzzles, no two alike. The result does not depend on the number of workers."""

    def __init__(self, pool: EnginePool, workers: int, time_limit: float, saved: SavedWork) -> None:
        self._pool = pool
        self._workers = workers
        self._time_limit = time_limit
        self._saved = saved
        self._seen: set[str] = set()

    def graded(self, puzzles: Sequence[GivenPuzzle]) -> list[Graded]:
        """Grade a file's puzzles, and leave out repeats. Raises BadField unless each has one solution."""
        fresh = []
        for each in puzzles:
            if self._is_new(each.credited):
                fresh.append(each)
            else:
                say_aside(Message("cli.book.repeat", place=each.place))
        return self._each("grading", self._grade, fresh)

    def generated(self, chapters: Sequence[ChapterPlan], seed: int) -> list[list[Graded]]:
        """Make the puzzles of these chapters, all side by side. A repeat is replaced by the next seed's."""
        made: list[list[Graded]] = [[] for _ in chapters]
        orders, repeats = [_orders(chapter, seed) for chapter in chapters], [0] * len(chapters)
        while wanted := [
            (index, order)
            for index, chapter in enumerate(chapters)
            for order in islice(orders[index], (chapter.count or 0) - len(made[index]))
        ]:
            results = self._each("generating", self._generate, [order for _, order in wanted])
            for (index, order), graded in zip(wanted, results, strict=True):
                if self._is_new(graded.credited):
                    made[index].append(graded)
                    repeats[index] = 0
                else:
                    repeats[index] += 1
                if repeats[index] == MOST_REPEATS:
                    raise BadField(Message("cli.book.too-few", made=len(made[index]), **_described(order)))
        return made

    def finished(self, puzzles: Sequence[Graded], with_hints: bool) -> list[BookPuzzle]:
        """Put the puzzles in rising order of difficulty, with their answers and perhaps their hints."""
        ordered = sorted(puzzles, key=lambda each: (LEVELS.index(each.level), each.score))
        hints = self._each("hints", self._hint, ordered) if with_hints else [None] * len(ordered)
        answers = self._each("answers", self._answer, ordered)
        return [
            BookPuzzle(each.credited.puzzle, each.level, answer, *each.credited[1:], hint)
            for each, answer, hint in zip(ordered, answers, hints, strict=True)
        ]

    def _is_new(self, credited: CreditedPuzzle) -> bool:
        before = len(self._seen)
        self._seen.add(fingerprint(credited.puzzle))
        return len(self._seen) > before

    def _each(self, stage: str, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        results: list[Result] = []
        with progress_bar(transient=True) as bar:
            task = bar.add_task(Message(f"cli.book.{stage}").render(command_language()), total=len(items))

            def emit(result: Result) -> None:
                results.append(result)
                bar.advance(task)

            run_in_order(work, items, self._workers, emit)
        return results

    def _grade(self, each: GivenPuzzle) -> Graded:
        def work() -> list[Any]:
            result = engine.grade(self._pool, each.credited.puzzle, time_limit=self._time_limit)
            if result.status != "unique":
                cause = Message("cli.not-unique", status=result.status)
                raise BadField(Message("cli.book.fault", place=each.place, cause=cause))
            return [result.level, result.score]

        return Graded(each.credited, *self._saved.result(each.credited.puzzle.to_dict(), work))

    def _generate(self, order: dict[str, Any]) -> Graded:
        def work() -> dict[str, Any]:
            # Passing over a slow seed would make the book depend on the machine.
            if not (made := make_puzzle(self._pool, order, self._time_limit)):
                seconds = f"{self._time_limit:g}"
                raise KabeError(Message("cli.book.out-of-time", seconds=seconds, **_described(order)))
            return made.to_dict()

        made = self._saved.result(order, work)
        return Graded(CreditedPuzzle(read(made["puzzle"]), "", "", ""), made["level"], made["score"])

    def _answer(self, graded: Graded) -> Board:
        puzzle = graded.credited.puzzle
        if solution := engine.solve(self._pool, puzzle, time_limit=self._time_limit).solution:
            return solution
        size = {"width": puzzle.width, "height": puzzle.height}
        raise KabeError(Message("cli.book.no-answer", seconds=f"{self._time_limit:g}", **size))

    def _hint(self, graded: Graded) -> Hint | None:
        """Find the first step that needs a proof, or else the first of the hardest."""
        puzzle = graded.credited.puzzle
        walkthrough = engine.explain(self._pool, puzzle, time_limit=self._time_limit)
        steps = [part for step in walkthrough.steps for part in step.parts or [step]]
        if not steps:
            return None
        first = max(range(len(steps)), key=lambda index: min(steps[index].tier, HARD_TIER))
        return Hint(
            puzzle.start_board().after([m for step in steps[:first] for m in step.move]), steps[first]
        )


def _orders(chapter: ChapterPlan, seed: int) -> Iterator[dict[str, Any]]:
    """Yield a chapter's arguments with one seed after another. Editing another chapter changes none."""
    digest = hashlib.sha256(json.dumps([seed, chapter.arguments], sort_keys=True).encode()).digest()
    for number in count(int.from_bytes(digest)):
        yield {**chapter.arguments, "seed": number % SEED_LIMIT}


def _described(order: dict[str, Any]) -> dict[str, Any]:
    return {"kind": kind_name(order["kind"]), "width": order["width"], "height": order["height"]}
