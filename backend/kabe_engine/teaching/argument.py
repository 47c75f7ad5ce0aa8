"""A short chain of inferences from the empty board to a broken rule, in a puzzle that has no solution."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.proof import LARGEST_SMALL_PROOF, Case, Link, Proof
from kabe_engine.logic.proof_search import MOST_GUESSES, ProofSearch
from kabe_engine.logic.propagate import easiest_matches
from kabe_engine.logic.replay import replayed
from kabe_engine.logic.solve_path import SolvePath
from kabe_engine.logic.technique import Contradiction, Methods, Position
from kabe_engine.logic.trial import WorkMeter

Inference = Link | Proof
"""An inference is a plain deduction, or a what-if."""
NOTHING = (0, 0)
MOST_WHAT_IFS = 8
"""An argument with more says less than a few clashing clues do."""


class Argument(NamedTuple):
    """Inferences, each with the position before it, and the rule that is broken after the last."""

    inferences: list[tuple[Position, Inference]]
    contradiction: Contradiction

    @property
    def size(self) -> int:
        return sum(each.size if isinstance(each, Proof) else 1 for _, each in self.inferences)


def plain_ending(start: Position, methods: Methods, deadline: Deadline) -> Position:
    """Give the position at which the plain techniques stall, or break a rule."""
    rounds = list(SolvePath(start, methods, deadline).technique_rounds())
    return rounds[-1].after if rounds else start


def arguments_against(start: Position, methods: Methods, deadline: Deadline) -> Iterator[Argument]:
    """Yield ever smaller arguments. The last has no inference that it could do without."""
    meter = WorkMeter(deadline)
    best = None
    for links_at in (_easiest_first, _all_at_once):
        if not (whole := _way_to_break(start, methods, meter, partial(links_at, methods))):
            return
        for argument in _pruned(whole, meter):
            if best is None or argument.size < best.size:
                yield (best := argument)


def _easiest_first(methods: Methods, position: Position) -> list[Link]:
    matches = easiest_matches(position, methods.techniques)
    return [Link(matches.technique, each) for each in matches.deductions] if matches else []


def _all_at_once(methods: Methods, position: Position) -> list[Link]:
    """This order reaches the broken rule that is fewest rounds away."""
    return [Link(technique, each) for technique in methods.techniques for each in technique.find(position)]


def _way_to_break(
    position: Position, methods: Methods, meter: WorkMeter, links_at: Callable[[Position], list[Link]]
) -> Argument | None:
    """Make plain deductions until a rule breaks, and a what-if wherever they stall."""
    made: list[tuple[Position, Inference]] = []
    what_ifs = 0
    while not (contradiction := position.contradiction()):
        inferences: Sequence[Inference] = links_at(position)
        if not inferences:
            # With no solution every mark is wrong, so any guess may be refuted.
            search = ProofSearch(position, methods._replace(splitters=()), NOTHING, meter)
            guesses = list(islice(position.guesses(), MOST_GUESSES))
            what_ifs += 1
            proof = what_ifs <= MOST_WHAT_IFS and search.smallest(guesses, LARGEST_SMALL_PROOF, nested_work=0)
            if not proof:
                return None
            inferences = [proof]
        more, after = _followed(position, inferences, meter)
        if not more:
            return None
        made, position = made + more, after
    return Argument(made, contradiction)


def _pruned(argument: Argument, meter: WorkMeter) -> Iterator[Argument]:
    """Yield the argument, and again each time that it does without some inferences, the last ones first."""
    yield argument
    end, span = len(argument.inferences), 1
    while end:
        first = max(0, end - span)
        later = [each for _, each in argument.inferences[end:]]
        made, position = _followed(argument.inferences[first][0], later, meter)
        if contradiction := position.contradiction():
            argument, end, span = Argument(argument.inferences[:first] + made, contradiction), first, 2 * span
            yield argument
        elif span > 1:
            span = 1
        else:
            end -= 1


def _followed(
    position: Position, wanted: Sequence[Inference], meter: WorkMeter
) -> tuple[list[tuple[Position, Inference]], Position]:
    """Make each wanted inference that still holds, until a rule breaks. Gives the end position too."""
    made = []
    for inference in wanted:
        if position.contradiction():
            break
        if again := _again(position, inference, meter):
            made.append((position, again))
            marks = again.conclusion(position) if isinstance(again, Proof) else again.deduction[:2]
            position = position.after(*marks)
    return made, position


def _again(position: Position, inference: Inference, meter: WorkMeter) -> Inference | None:
    """Find the inference afresh, so that its reasons are true of this position."""
    if isinstance(inference, Link):
        case = replayed(position, Case(NOTHING, (inference,)), NOTHING, meter)
        return case.links[0] if case and case.links else None
    supposed = inference.cases[0].supposed
    if (supposed[0] | supposed[1]) & ~position.undecided:
        return None
    case = replayed(position.after(*supposed), inference.cases[0], None, meter)
    return Proof((case,)) if case else None
