"""A step's proof as a row of scenes, so that a reader can page through it and never has to scroll."""

from __future__ import annotations

from kabe_rules.drawing.annotations import CONSEQUENCE, FAULT, SUPPOSED
from kabe_rules.drawing.steps import StepPictures
from kabe_rules.text.message import Message
from kabe_web.features.explanation.scene import CaseCard, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.drawing.steps import CasePictures, Frame
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle

SEARCH = "search"


class ProofStyle:
    """What a proof's scenes depend on in the page: its language, and how many cases fit side by side."""

    def __init__(self, language: str, most_cards: int) -> None:
        self.language = language
        self.most_cards = most_cards


class Proof:
    """The scene at place 0 is the step itself. A plain step has no other.

    Each split has a sentence that says why there are no other cases, then overviews of its cases, and then
    each case sentence by sentence, followed by any split within it.
    """

    def __init__(self, puzzle: Puzzle, board: Board, step: dict[str, Any], style: ProofStyle) -> None:
        self._board = board
        self._most_cards = style.most_cards
        pictures = StepPictures(puzzle, board, step, style.language)
        self.move = pictures.move
        self.scenes = [Scene(step["name"], step["text"], None, pictures.annotations)]
        self.scenes[0].caveat = caveat(step)
        self._overviews = [0]
        """For each place, the place of the overview that has its case."""
        if pictures.cases:
            split = pictures.split
            if split is not None:
                self._add(Scene(Message("page.explanation.cases"), split.text, None, split.annotations), 0)
            self._add_cases(pictures.cases, 0, split is not None)
            # A single case that only leads to a split says less than that split's cases do.
            overviews = [scene for scene in self.scenes if scene.is_overview]
            cards = (overviews[0] if overviews else self.scenes[-1]).cards
            for scene in self.scenes[: 1 if split is None else 2]:
                scene.cards = cards

    @property
    def has_cases(self) -> bool:
        return len(self.scenes) > 1

    def overview_of(self, place: int) -> int:
        """Return the place from which this scene's case can be chosen, which is 0 for a lone case."""
        return self._overviews[place]

    def next_case(self, place: int) -> int:
        """Return the place where the next case starts, or 0 after the last one."""
        later = [card.place for scene in self.scenes for card in scene.cards if card.place > place]
        return min(later) if later else 0

    def _add(self, scene: Scene, overview: int) -> None:
        self.scenes.append(scene)
        self._overviews.append(overview)

    def _add_cases(self, cases: list[CasePictures], outer_overview: int, is_split: bool) -> None:
        is_forced = is_split and len(cases) == 1
        cards = [CaseCard(case, self._board) for case in cases]
        groups = _even_groups(cards, self._most_cards)
        if len(groups) > 1:
            for number, card in enumerate(cards, 1):
                card.rank = Message("page.explanation.rank", number=number, all=len(cards))
        overviews = [outer_overview]
        if len(cases) > 1:
            overviews = [len(self.scenes) + number for number in range(len(groups))]
            for group in groups:
                self._add(self._overview(group, len(cases)), outer_overview)
        for number, group in enumerate(groups):
            for card in group:
                card.place = len(self.scenes)
                for frame in card.case.frames:
                    scene = Scene(
                        _frame_title(card.case, frame, is_forced), frame.text, None, frame.annotations
                    )
                    scene.cards, scene.case = group, card.case
                    self._add(scene, overviews[number])
                if card.case.cases:
                    self._add_cases(card.case.cases, overviews[number], True)

    def _overview(self, cards: list[CaseCard], count: int) -> Scene:
        names = [card.case.name for card in cards]
        title = Message("page.explanation.overview", names=names, shown=len(names), others=count - len(names))
        # The board keeps the sentence that led here, since an overview names nothing of its own.
        scene = Scene(title, Message("page.explanation.overview-text"), None, self.scenes[-1].annotations)
        scene.cards, scene.is_overview = cards, True
        return scene


def caveat(step: dict[str, Any]) -> Message | str:
    """Return the warning that a step is more than a person can be expected to check, or ''."""
    if step["technique"] == SEARCH:
        return Message("page.explanation.by-search")
    proof = step.get("proof")
    return Message("page.explanation.long-proof") if proof and proof["long"] else ""


def _frame_title(case: CasePictures, frame: Frame, is_forced: bool) -> Message:
    if frame.role == CONSEQUENCE:
        return Message("page.explanation.link", name=case.name, number=frame.label)
    if frame.role == SUPPOSED:
        if is_forced:
            return Message("page.explanation.forced-case", name=case.name)
        return Message("page.explanation.case", name=case.name)
    return ending_title(case)


def ending_title(case: CasePictures) -> Message:
    if len(case.cases) == 1:
        return Message("page.explanation.no-choice", name=case.name)
    ending = "fails" if case.frames[-1].role == FAULT else "splits" if case.cases else "holds"
    return Message("page.explanation.ending", name=case.name, ending=ending)


def _even_groups(cards: list[CaseCard], most: int) -> list[list[CaseCard]]:
    """Share the cards among as few groups as possible, so that four make two pairs rather than 3 and 1."""
    count = -(-len(cards) // most)
    ends = [-(-number * len(cards) // count) for number in range(count + 1)]
    return [cards[ends[number] : ends[number + 1]] for number in range(count)]
