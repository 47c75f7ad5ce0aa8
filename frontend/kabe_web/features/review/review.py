"""Where the reader of a review is: on the timeline, in a moment's proof, or trying a moment again."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.features.explanation.proof import Proof
from kabe_web.features.review.moment import MISTAKE
from kabe_web.features.review.retry import FOUND, WRONG, Retry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.features.explanation.proof import ProofStyle
    from kabe_web.features.explanation.scene import Scene
    from kabe_web.features.review.timeline import Timeline

    Choice = tuple[Message, str]
    """A button's label and its verb."""

CARRY_ON = (Message("page.review.carry-on"), "play")
TRY_IT = (Message("page.review.try-it"), "try")
SHOW_WHY = (Message("page.review.show-why"), "why")
SHOW_STEP = (Message("page.review.show-step"), "why")


class Review:
    """Moving along the timeline leaves any proof or try behind."""

    def __init__(self, timeline: Timeline, style: ProofStyle) -> None:
        self.timeline = timeline
        self.retry: Retry | None = None
        self._style = style
        self._proof: Proof | None = None
        self._proof_place = 0

    @property
    def is_in_proof(self) -> bool:
        return self._proof is not None and self._proof_place > 0

    @property
    def mode(self) -> str:
        """The name of the panel's layout."""
        if self._proof is not None:
            return "proof" if self.is_in_proof else "step"
        return "timeline" if self.retry is None else "trying"

    def go_to(self, place: int) -> None:
        self.timeline.go_to(place)
        self.retry = self._proof = None

    def go_in_proof(self, place: int) -> None:
        if self._proof is not None:
            self._proof_place = place % len(self._proof.scenes)

    def do(self, verb: str) -> None:
        """Follow a button or a key. Within a proof, the arrows' verbs move through that."""
        timeline, moment, proof = self.timeline, self.timeline.moment, self._proof
        turn = -1 if verb == "back" else 1
        if verb == "try" and moment is not None:
            self.retry, self._proof = Retry(timeline.replay.puzzle, moment), None
        elif verb == "why" and moment is not None:
            step = self.retry.step if self.retry else moment.step
            self._proof = Proof(timeline.replay.puzzle, moment.board, step, self._style)
            self.retry, self._proof_place = None, 0
        elif verb == "proof" or (verb in ("on", "back") and self.is_in_proof):
            self.go_in_proof(self._proof_place + turn)
        elif verb in ("up", "down") and proof is not None and self.is_in_proof:
            self.go_in_proof((proof.overview_of if verb == "up" else proof.next_case)(self._proof_place))
        elif verb in ("up", "previous"):
            self.go_to(timeline.previous_moment_place)
        elif verb in ("down", "next"):
            self.go_to(timeline.next_moment_place)
        elif verb in ("on", "back"):
            self.go_to(timeline.place + turn)
        elif verb in ("first", "last"):
            self.go_to(0 if verb == "first" else timeline.last)

    def scene(self) -> Scene:
        moment = self.timeline.moment
        if self.retry is not None:
            return self.retry.scene()
        if self._proof is None or moment is None:
            return self.timeline.scene()
        scene = self._proof.scenes[self._proof_place]
        scene.board = moment.board
        return scene

    def choices(self) -> list[Choice]:
        """Return the buttons to offer. The first is the natural one."""
        timeline, moment, proof = self.timeline, self.timeline.moment, self._proof
        if self.retry is not None:
            if self.retry.verdict == WRONG:
                return [SHOW_WHY, TRY_IT]
            return [CARRY_ON, SHOW_WHY] if self.retry.verdict == FOUND else [SHOW_STEP]
        if proof is not None and self.is_in_proof:
            is_last = self._proof_place == len(proof.scenes) - 1
            onward = Message("page.review.conclude") if is_last else Message("page.review.proof-next")
            return [(onward, "on"), (Message("page.review.proof-back"), "back")]
        if proof is not None:
            return [CARRY_ON, (Message("page.explanation.see-proof"), "proof") if proof.has_cases else TRY_IT]
        if moment is not None:
            return [SHOW_WHY if moment.type == MISTAKE else SHOW_STEP, TRY_IT]
        if timeline.place == timeline.last:
            again = [(Message("page.review.again"), "play")] if timeline.last else []
            return [(Message("page.review.done"), "close"), *again]
        play = (Message("page.review.replay"), "play") if timeline.place == 0 else CARRY_ON
        return [play, (Message("page.explanation.try-again"), "ask")] if timeline.failure else [play]
