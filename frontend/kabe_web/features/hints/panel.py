"""The hint panel, which asks the server and then shows its answer stage by stage."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web import events
from kabe_web.features.explanation.scene_view import SceneView, proof_style
from kabe_web.features.hints.hint_stages import (
    CLOSE,
    NEXT_HINT,
    TRY_AGAIN,
    HintStage,
    MistakeStages,
    last_touched,
    stage_for_check,
    stage_for_hint,
    stage_for_solution,
)
from kabe_web.features.hints.way_back import WayBack
from kabe_web.features.progress.mastery import Mastery
from kabe_web.features.stored_steps.request import RequestWithStoredSteps
from kabe_web.model.phrases import as_sentence
from kabe_web.platform import dates, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_web.app import App
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask

    Question = Callable[[Ask], Awaitable[HintStage]]

PANEL = "hint"
ARROW_VERBS = {"ArrowLeft": "back", "ArrowRight": "on", "ArrowUp": "up", "ArrowDown": "down"}


class HintPanel:
    """The panel stays open while the player makes the hinted marks, and closes on any other move."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._game = app.game
        self._request = RequestWithStoredSteps(app)
        self._stage = HintStage("", "")
        self._question: Question = self._hint
        self._view = SceneView(app, PANEL)
        self._board: Board | None = None
        """The player's board when the panel last spoke."""
        self._noted_on: Board | None = None
        app.events.on(events.MOVED, self._follow_move)
        app.key_handlers[PANEL] = self._handle_key

    def choose(self, number: int) -> None:
        """Take the first choice on offer, or the second. The first is a hint while the panel is closed."""
        if self._app.state.panel != PANEL:
            if number == 0:
                self.do("hint")
        elif number < len(self._stage.choices):
            self.do(self._stage.choices[number][1])

    def do(self, verb: str) -> None:
        """Do what a button or a key stands for."""
        questions: dict[str, Question] = {
            "hint": self._hint,
            "check": self._check,
            "solution": self._solution,
            "retry": self._question,
        }
        if verb in questions:
            self._ask(questions[verb])
        elif verb == "rewind":
            self._go_back()
        elif verb == "apply":
            self._game.play(self._stage.move)
            self._follow_move()
        elif verb == "fill":
            game = self._app.session.game
            game.jump_to(game.board.after(self._stage.move))
            self._app.panels.close()
            self._game.changed(earned=False)
        elif verb == "close":
            self._app.panels.close()
        else:
            self._stage.turn(verb)
            self._show(self._stage)

    def follow_case(self, place: int) -> None:
        self._stage.go_to(place)
        self._show(self._stage)

    def _go_back(self) -> None:
        way = self._stage.way_back if isinstance(self._stage, MistakeStages) else None
        if way is not None:
            game = self._app.session.game
            game.jump_to(game.board.after(way.move))
            self._game.changed(earned=True)  # The marks that come back are the player's own.
            text = Message("page.hints.rewound-text", moves=way.moves)
            self._show(HintStage(Message("page.hints.rewound"), text, NEXT_HINT, CLOSE))

    def _ask(self, question: Question) -> None:
        async def work(ask: Ask) -> None:
            asked_on = self._app.session.game.board
            stage = await question(ask)
            if stage.helps:
                self._game.note_help()
            self._note_technique(stage)
            self._show(stage)
            if stage.helps and self._board != asked_on:  # a move that the panel has yet to hear of
                self._app.panels.close()

        self._app.panels.open(PANEL, self._request.cancel)
        self._question = question
        self._show(HintStage("", Message("page.hints.thinking")))
        self._request.start(work, self._fail)

    def _note_technique(self, stage: HintStage) -> None:
        """Have practice bring the hint's technique back. Asking twice on one board counts once."""
        board = self._app.session.game.board
        if stage.technique and board != self._noted_on:
            self._noted_on = board
            Mastery(self._app.storage, self._app.state.kind).note_hint(stage.technique, dates.now())

    def _link_to_lesson(self, stage: HintStage) -> None:
        address = dom.escape(f"#/lesson/{self._app.state.kind}?part={stage.technique}&from=game")
        label = Message("page.hints.lesson-of", name=stage.technique_name)
        if stage.scene.title == stage.technique_name:
            label = Message("page.hints.lesson")
        link = f' <a id="hint-lesson" href="{address}">{dom.escape(label)}</a>'
        dom.element("hint-words").insertAdjacentHTML("beforeend", link)

    async def _hint(self, ask: Ask) -> HintStage:
        game = self._app.session.game
        board = game.board
        reply = await ask("hint", {**self._request_data(board), "near": last_touched(game)})
        stage = stage_for_hint(game.puzzle, board, reply, proof_style())
        if isinstance(stage, MistakeStages):
            solution = (await ask("solve", self._request_data(board.after(stage.move))))["solution"]
            if solution is not None:
                stage.way_back = WayBack(game, game.puzzle.board_from_dict(solution))
        return stage

    async def _check(self, ask: Ask) -> HintStage:
        reply = await ask("solve", self._request_data(self._app.session.game.board))
        return await self._hint(ask) if reply["status"] == "none" else stage_for_check(reply)

    async def _solution(self, ask: Ask) -> HintStage:
        puzzle = self._app.session.puzzle
        return stage_for_solution(puzzle, await ask("solve", self._request_data(puzzle.start_board())))

    def _request_data(self, board: Board) -> dict[str, Any]:
        puzzle = self._app.session.puzzle
        return {"puzzle": puzzle.to_dict(), "board": puzzle.board_to_dict(board)}

    def _fail(self, error: ApiError) -> None:
        text = Message("page.hints.needs-server", cause=as_sentence(error.cause))
        self._show(HintStage(Message("page.explanation.no-answer"), text, TRY_AGAIN, CLOSE))

    def _follow_move(self) -> None:
        if self._app.state.panel != PANEL:
            return
        session = self._app.session
        board = session.game.board
        stage = self._stage if board == self._board else self._stage.on_board(board)
        if stage is None or session.is_solved:
            self._app.panels.close()
        else:
            self._show(stage)

    def _handle_key(self, name: str) -> bool:
        """The arrows walk through a proof. At other times they are the cursor's."""
        if name not in ARROW_VERBS or not self._stage.is_in_proof:
            return False
        self.do(ARROW_VERBS[name])
        return True

    def _show(self, stage: HintStage) -> None:
        self._stage, self._board = stage, self._app.session.game.board
        self._view.show(stage.scene)
        if stage.technique and not stage.is_in_proof:
            self._link_to_lesson(stage)
        is_solution = stage.scene.board is not None
        dom.element("hint-review").hidden = not (is_solution and self._app.session.game.moves_played)
        dom.element(f"panel-{PANEL}").toggleAttribute("data-offers-close", CLOSE in stage.choices)
        labels = [label for label, _ in stage.choices]
        # The first button never goes away, so that it can keep the focus.
        dom.set_text("hint-first", labels[0] if labels else Message("page.hints.one-moment"))
        dom.enable("hint-first", bool(labels))
        if len(labels) > 1:
            dom.set_text("hint-second", labels[1])
        for name, is_shown in (("hint-second", len(labels) > 1), ("hint-up", stage.has_overview)):
            if not is_shown and dom.element(name).matches(":focus"):
                dom.element("hint-first").focus()
            dom.element(name).hidden = not is_shown
