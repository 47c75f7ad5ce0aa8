"""Playing a case again on another position, and using that to drop the links that it does not need."""

from dataclasses import replace

from kabe_engine.logic.proof import Case, Cases, Link
from kabe_engine.logic.propagate import applied
from kabe_engine.logic.technique import Marks, Position, Split
from kabe_engine.logic.trial import Trial, WorkMeter, has_marks


def replayed(position: Position, case: Case, goal: Marks | None, meter: WorkMeter) -> Case | None:
    """Follow the case's links from a position that has its supposed marks.

    Each link is found afresh, so the result's reasons are true of this position. The result is None
    unless the case still fails, or still makes the marks of `goal`.
    """
    links = []
    contradiction = position.contradiction()
    for wanted in case.links:
        if contradiction:
            break
        meter.spend()
        if link := _link_like(position, wanted):
            links.append(link)
            position = position.after(link.deduction.filled, link.deduction.cleared)
            contradiction = position.contradiction()
    if contradiction or (goal and has_marks(position, goal)):
        return Case(case.supposed, tuple(links), contradiction)
    further = case.further and replayed_split(position, case.further, None, meter)
    return Case(case.supposed, tuple(links), further=further) if further else None


def replayed_split(position: Position, old: Cases, goal: Marks | None, meter: WorkMeter) -> Cases | None:
    """Find the same split on this position, and replay each of its cases."""
    meter.spend()
    slots = 0
    for case in old.cases:
        slots |= case.supposed[0] | case.supposed[1]
    for split in old.splitter.find(position, slots):
        if len(split.cases) <= len(old.cases) and (outlines := _outlines_for(split, old.cases)):
            cases = []
            for outline in outlines:
                if not (again := replayed(position.after(*outline.supposed), outline, goal, meter)):
                    break
                cases.append(again)
            else:
                return Cases(old.splitter, split, tuple(cases))
    return None


def shortened(
    trial: Trial, rounds: int, ending: Case, goal: Marks | None, most: int, meter: WorkMeter
) -> Case | None:
    """Make a case of the trial's first rounds, with only the links that it needs to end as `ending` does.

    The result is None if its size would be above `most`. The last rounds are thinned first, so that
    each test replays only links that are known to be needed.
    """
    case = ending
    for index in reversed(range(rounds)):
        case = _thinned_round(trial.positions[index], trial.rounds[index], case, goal, meter)
        if case.size + (0 if case.further else index) > most:
            return None
    whole = replayed(trial.positions[0], case, goal, meter)
    return whole if whole and whole.size <= most else None


def _thinned_round(
    before: Position, links: list[Link], later: Case, goal: Marks | None, meter: WorkMeter
) -> Case:
    """Put in front of the later links those of one round that they need, found by dropping halves."""
    # A link with more marks may do the work of several, so it is the last to go.
    links = sorted(links, key=lambda link: -(link.deduction.filled | link.deduction.cleared).bit_count())
    kept = set(range(len(links)))
    spans = [range(len(links))]
    while spans:
        span = spans.pop()
        fewer = kept.difference(span)
        # Without a further split, the trial would have ended sooner if a whole round were needless.
        if fewer or later.further:
            meter.spend()
            position = applied(before, [links[index].deduction for index in sorted(fewer)])
            if again := replayed(position, later, goal, meter):
                kept, later = fewer, again
                continue
        if half := len(span) // 2:
            spans += [span[:half], span[half:]]
    return replace(later, links=(*(links[index] for index in sorted(kept)), *later.links))


def _link_like(position: Position, wanted: Link) -> Link | None:
    """Find the deduction of the same technique that makes most of the wanted marks."""
    technique, (filled, cleared, _) = wanted
    missing = ((filled | cleared) & position.undecided).bit_count()
    best, most = None, 0
    for deduction in technique.find(position) if missing else ():
        shared = (deduction.filled & filled | deduction.cleared & cleared).bit_count()
        if shared > most:
            best, most = Link(technique, deduction), shared
            if shared == missing:
                break
    return best


def _outlines_for(split: Split, cases: tuple[Case, ...]) -> list[Case] | None:
    """Pair each case of the split with an old one. With fewer marks made, it may have to suppose more."""
    outlines = []
    for filled, cleared in split.cases:
        for case in cases:
            if not (case.supposed[0] & ~filled or case.supposed[1] & ~cleared):
                outlines.append(replace(case, supposed=(filled, cleared)))
                break
        else:
            return None
    return outlines
