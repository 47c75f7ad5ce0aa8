"""Turning the rounds of a solve path into steps, which is where reasons are first worked out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kabe_engine.logic.phrases import followed_by, supposition
from kabe_engine.logic.proof import LARGEST_SMALL_PROOF, Case, Proof
from kabe_engine.logic.propagate import move_of
from kabe_engine.logic.reason import Reason, reason_for
from kabe_engine.logic.solve_path import Round
from kabe_engine.logic.technique import Deduction, Marks, Method, Position, Split
from kabe_engine.teaching.step import Move, ProofCase, Remark, Step, StepProof
from kabe_rules.text.message import Message


def steps_of(found: Round) -> Iterator[Step]:
    """Yield the steps of one round."""
    if found.proof:
        yield proof_step(found.before, found.proof)
    else:
        yield from plain_steps(found.before, found.method, found.deductions)


def plain_steps(position: Position, method: Method, deductions: Iterable[Deduction]) -> Iterator[Step]:
    """Yield a step for each deduction, with the marks that no earlier one has made."""
    made = 0
    for filled, cleared, explain in deductions:
        if new := (filled | cleared) & ~made:
            yield _step(method, reason_for(explain, new), _move(position, (filled & new, cleared & new)))
            made |= new


def proof_step(position: Position, proof: Proof) -> Step:
    """Make the step that a proof concludes."""
    conclusion = proof.conclusion(position)
    cases = tuple(_case(position, case, proof.split) for case in proof.cases)
    split = _remark(proof.splitter.id, proof.split.explain()) if proof.splitter and proof.split else None
    if split:
        reason, chain = _split_reason(position, proof, split, conclusion), []
    else:
        reason, chain = _what_if_reason(position, cases[0], conclusion), _chain(cases[0], proof.tier)
    is_long = proof.size > LARGEST_SMALL_PROOF
    if is_long:
        reason = Reason(followed_by(reason.message, Message("step.long")), reason.because)
    step = _step(proof.method, reason, _move(position, conclusion))
    return replace(step, chain=tuple(chain), proof=StepProof(proof.size, cases, split, is_long))


def _case(position: Position, case: Case, split: Split | None) -> ProofCase:
    message = split.describe(case.supposed) if split else supposition(position, case.supposed)
    links = [step for method, deduction in case.links for step in plain_steps(position, method, [deduction])]
    shown = ProofCase(message, _move(position, case.supposed), tuple(links))
    if case.contradiction:
        return replace(shown, breaks=_remark(case.contradiction.code, case.contradiction.explain()))
    if case.further:
        splitter, further, cases = case.further
        return replace(
            shown,
            split=_remark(splitter.id, further.explain()),
            cases=tuple(_case(position, each, further) for each in cases),
        )
    return shown


def _what_if_reason(position: Position, case: ProofCase, conclusion: Marks) -> Reason:
    ending = case.breaks or case.split
    assert ending
    message = Message(
        "step.what-if",
        supposition=case.message,
        links=len(case.links),
        ending=ending.message,
        cases=len(case.cases),
        slot=position.slot_name(conclusion[0] | conclusion[1]),
        mark=position.mark_name(bool(conclusion[0])),
    )
    return Reason(message, ending.cells)


def _split_reason(position: Position, proof: Proof, split: Remark, conclusion: Marks) -> Reason:
    slots = conclusion[0] | conclusion[1]
    if slots.bit_count() == 1:
        mark = position.mark_name(bool(conclusion[0]))
        result = Message("step.so-one-mark", slot=position.slot_name(slots), mark=mark)
    else:
        result = Message("step.so-marks", marks=slots.bit_count())
    kept = sum(case.survives for case in proof.cases)
    message = Message(
        "step.cases", split=split.message, failed=len(proof.cases) - kept, kept=kept, result=result
    )
    return Reason(message, split.cells)


def _chain(case: ProofCase, tier: int) -> list[Step]:
    """Give a what-if as one list of steps, for programs that do not read proofs."""
    ending = case.breaks or case.split
    assert ending
    message = (
        ending.message
        if case.breaks
        else followed_by(ending.message, Message("step.all-fail", cases=len(case.cases)))
    )
    return [
        Step("assumption", Message("step.name.assumption"), tier, case.message, (), case.move),
        *case.links,
        Step("contradiction", Message("step.name.contradiction"), tier, message, ending.cells, ()),
    ]


def _step(method: Method, reason: Reason, move: Move) -> Step:
    return Step(method.id, method.name, method.tier, reason.message, _cells(reason), move)


def _remark(code: str, reason: Reason) -> Remark:
    return Remark(code, reason.message, _cells(reason))


def _cells(reason: Reason) -> tuple[int, ...]:
    return tuple(sorted(set(reason.because)))


def _move(position: Position, marks: Marks) -> Move:
    return tuple(sorted(move_of(position, *marks)))
