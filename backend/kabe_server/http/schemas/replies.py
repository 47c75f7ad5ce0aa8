"""The fields that each route gives, for the OpenAPI document.

These classes only describe. The rules and the engine write their own dicts, and a test compares the two.
"""

from collections.abc import Sequence
from typing import Any, get_args

from marshmallow import Schema, fields, validate

from kabe_engine.solver.solve import Verdict
from kabe_rules import KINDS, LEVELS
from kabe_rules.model.report import INCOMPLETE, INVALID, SOLVED
from kabe_server.store.jobs import STATES

VERDICTS = get_args(Verdict)
EDGES = "`#` is a wall, `.` joins the two cells, and `-` is undecided."
FINDING_CODES = """Stable, for programs. Later versions may add codes.

Errors in Nurikabe: `clue-shaded` and `pool`, a clue or a 2x2 square is black; `clues-joined`, an island has \
two clues; `island-too-large` and `island-too-small`; `island-without-clue`; `sea-split`, white cells cut \
the black ones apart.

Errors in Double Choco: `unbalanced`, walls enclose unequal white and gray; `wrong-size`, a room cannot fit \
its clue; `half-split`, a half is in pieces; `shapes-differ`; `wall-inside-room`.

Unfinished: `clue-open`, a clue's island or room; `area-open`, an area with no clue; `sea-open`, unmarked \
cells part the sea; `loose-wall`, a wall parts no two rooms yet.

Finished: `island` and `room`."""


class Reply(Schema):
    """The base of every reply. It allows unknown fields, since later versions may add some."""

    class Meta:
        unknown = "include"


def always(description: str, **options: Any) -> dict[str, Any]:
    """Give the options of a field that every reply has."""
    return {"required": True, "metadata": {"description": description}, **options}


def _maybe(description: str) -> dict[str, Any]:
    """Give the options of a field that may be null or left out."""
    return {"allow_none": True, "metadata": {"description": description}}


def one_of(choices: Sequence[str], **options: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(choices), **(options or {"required": True}))


def _table(item: fields.Field[Any], **options: Any) -> fields.List[Any]:
    return fields.List(fields.List(item), **options)


def _rows(description: str, example: list[str]) -> fields.List[str]:
    row = fields.String(validate=validate.Regexp(r"^[-#.]*$"))
    return fields.List(row, metadata={"description": description, "examples": [example]})


def cell_list(description: str) -> fields.List[Any]:
    cell = fields.List(fields.Integer(), validate=validate.Length(equal=2))
    return fields.List(cell, **always(f"{description}, each as [row, column] from 0."))


class Puzzle(Reply):
    """A puzzle of any kind."""

    kind = one_of(KINDS, required=False)
    width = fields.Integer()
    height = fields.Integer()
    clues = _table(
        fields.Raw(
            allow_none=True, metadata={"anyOf": [{"type": "integer", "minimum": 1}, {"enum": ["?", None]}]}
        ),
        **always('Rows of numbers, "?" and null.'),
    )
    gray = _table(
        fields.Integer(validate=validate.OneOf([0, 1])),
        metadata={"description": "Double Choco: 1 is gray, 0 white."},
    )


class Board(Reply):
    """The marks on a puzzle, as a string for each row. `#` is filled, `.` is cleared and `-` is undecided.

    A Nurikabe board has `cells`. A Double Choco board has `right` and `down`, or in a request `rooms` alone.
    """

    cells = _rows(
        "Nurikabe: each cell is `#` sea (black), `.` land (white) or `-` undecided.", [".-#", "###"]
    )
    right = _rows(f"Double Choco: the edge right of each cell but the last of its row. {EDGES}", [".", "-"])
    down = _rows(f"Double Choco: the edge below each cell, for every row but the last. {EDGES}", ["##"])
    rooms = _table(fields.Integer(), metadata={"description": "Double Choco: a label for each cell's room."})


class Noted(Reply):
    """The base of the replies to a request that held a puzzle."""

    notes = fields.List(fields.String(), **always("What the user should know of how the puzzle was read."))


class Finding(Reply):
    """One thing that the check found, such as a pool or a finished island."""

    code = fields.String(**always(FINDING_CODES))
    message = fields.String(**always("For people. Its words may change."))
    cells = cell_list("The cells concerned")


class Report(Reply):
    """All that the check says of a board."""

    status = one_of((SOLVED, INCOMPLETE, INVALID), **always("Undecided marks count as cleared for `solved`."))
    errors = fields.Nested(Finding, many=True, **always("What no further mark can mend."))
    unfinished = fields.Nested(Finding, many=True, **always("What is still to do."))
    finished = fields.Nested(Finding, many=True, **always("What already obeys the rules."))


class Validation(Report, Noted):
    """The reply of `/validate`."""


class Verification(Report):
    """The reply of `/verify`."""

    recorded = fields.Boolean(
        **always("Whether a solve was taken: the board is solved and the database works.")
    )


class Conversion(Noted):
    """The reply of `/convert`."""

    puzzle = fields.Nested(Puzzle, required=True)
    board = fields.Nested(Board, **_maybe("The marks, if there are any."))
    title = fields.String(**_maybe("The puzzle's title, if its text or the request gives one."))
    author = fields.String(**_maybe("Likewise, its author."))
    text = fields.String(required=True)


class Solving(Noted):
    """The reply of `/solve`."""

    status = one_of(VERDICTS, **always("How many solutions there are, or `timeout` if that is not known."))
    solution = fields.Nested(Board, required=True, allow_none=True)
    other_solution = fields.Nested(Board, **_maybe("A second solution, if there are several."))
    certain = fields.Nested(Board, **_maybe("On request and if proved, the marks that all solutions share."))
    count = fields.Integer(**_maybe("On request, the solutions found, up to the count asked for."))
    counted_all = fields.Boolean(**_maybe("With `count`, whether it is proved that there are no more."))
    solutions = fields.Nested(Board, many=True, **_maybe("On request, the solutions that were counted."))
    puzzle = fields.Nested(Puzzle, required=True)
    seconds = fields.Float(**always("The engine's time."))


class Sentence(Reply):
    """The base of whatever a step or its proof says."""

    text = fields.String(required=True)
    named = cell_list("The cells that the text gives by row and column")


class Remark(Sentence):
    """The rule that breaks, or in a proof why a split has no other cases."""

    code = fields.String(**always("The rule's or the split's id."))
    cells = cell_list("The cells concerned")


class SlotLists(Reply):
    """The base of whatever gives marks as lists of slots, in place of a whole board."""

    filled = fields.List(fields.Integer(), **always("Slots: indexes into a board's rows of marks, joined."))
    cleared = fields.List(fields.Integer(), required=True)


class Case(Sentence, SlotLists):
    """One case of a proof. Its text and its marks are what it supposes."""

    links = fields.List(fields.Nested(lambda: BriefStep()), **always("The plain deductions that follow."))
    split = fields.Nested(Remark, **always("Why the further cases are the only ones.", allow_none=True))
    cases = fields.List(fields.Nested(lambda: Case()), **always("A further split, if there is one."))
    breaks = fields.Nested(Remark, **always("The rule that breaks, if one does.", allow_none=True))


class Proof(Reply):
    """The cases behind a step. Those that break no rule agree on the step's marks."""

    size = fields.Integer(**always("The number of cases and links at all depths."))
    long = fields.Boolean(**always("Whether the proof is more than most people would check."))
    split = fields.Nested(Remark, **always("Why there is no other case; null in a what-if.", allow_none=True))
    cases = fields.Nested(Case, many=True, **always("A what-if has one, which fails."))


class Reasoning(Sentence):
    """The fields that full and brief steps share."""

    technique = fields.String(**always('Its id; "search" if no technique explains the step.'))
    name = fields.String(**always("The technique's title."))
    tier = fields.Integer(required=True)
    because = cell_list("The cells that the step rests on")
    proof = fields.Nested(Proof, **always("Null for a plain deduction.", allow_none=True))


class BriefStep(Reasoning, SlotLists):
    """A step inside another one."""


class Step(Reasoning):
    """One deduction, or a group of like ones."""

    marks = fields.Nested(Board, **always("Just what this step decides."))
    parts = fields.Nested(BriefStep, many=True, **always("The single steps of a grouped one."))
    chain = fields.Nested(
        BriefStep, many=True, **always("A what-if's assumption, consequences and contradiction.")
    )


class Hint(Noted):
    """The reply of `/hint`."""

    status = one_of(("step", "mistake", "solved", "none", "multiple", "timeout"))
    step = fields.Nested(Step, allow_none=True)
    mistakes = fields.Nested(Board, **_maybe("The wrong marks."))


class Explanation(Noted):
    """The reply of `/explain`."""

    status = one_of(VERDICTS)
    steps = fields.Nested(
        Step, many=True, **always("From the empty board to the solution, or to the conflict.")
    )
    conflict = fields.Nested(Remark, **_maybe("If there is no solution, what cannot hold after the steps."))


class Grade(Noted):
    """The reply of `/grade`."""

    status = one_of(VERDICTS)
    level = one_of(LEVELS, required=True, allow_none=True)
    score = fields.Float(**always("Grows with difficulty.", allow_none=True))
    techniques = fields.Dict(values=fields.Integer(), **always("Steps by technique.", allow_none=True))
    hardest = fields.Integer(**always("The largest proof's size; null if it needs search.", allow_none=True))


class Technique(Reply):
    """One technique, with an example of it at work."""

    technique = fields.String(required=True)
    name = fields.String(required=True)
    tier = fields.Integer(required=True)
    summary = fields.String(required=True)
    puzzle = fields.Nested(Puzzle, required=True)
    board = fields.Nested(Board, **always("A position in which the technique applies."))
    step = fields.Nested(Step, required=True)


class Guide(Reply):
    """The reply of `/techniques`."""

    techniques = fields.Nested(Technique, many=True, **always("The easiest first."))


class Trait(Reply):
    """One thing that stands out in a puzzle's look."""

    id = fields.String(required=True)
    text = fields.String(required=True)


class Entry(Reply):
    """A catalogue or daily puzzle."""

    kind = one_of(KINDS)
    code = fields.String(
        **always('A number such as "12", a daily puzzle\'s date, or one such as "winter-3".')
    )
    title = fields.String(allow_none=True)
    author = fields.String(allow_none=True)
    source = fields.String(allow_none=True)
    collection = fields.String(allow_none=True, metadata={"description": "The owner's collection, if any."})
    level = one_of(LEVELS)
    score = fields.Float(allow_none=True)
    puzzle = fields.Nested(Puzzle, required=True)
    demo = fields.Boolean(required=True)
    theme = fields.List(
        fields.Nested(Trait), **always("What stands out in its look, the most striking first.")
    )
    board = fields.Nested(Board, **_maybe("The finished board of code 0."))
    hardest = fields.Integer(**_maybe("The size of the largest proof; null if it needs a search."))
    small_steps = fields.Boolean(**_maybe("Whether a person can check every step of the walkthrough."))
    technique_ids = fields.List(fields.String(), **_maybe("The techniques that the grader's path uses."))


class Oembed(Reply):
    """A puzzle as a `rich` resource of oEmbed 1.0."""

    version = one_of(["1.0"])
    type = one_of(["rich"])
    title = fields.String(required=True)
    author_name = fields.String()
    provider_name = fields.String(required=True)
    provider_url = fields.String(required=True)
    html = fields.String(**always("The frame in which to play it."))
    width = fields.Integer(required=True)
    height = fields.Integer(required=True)


class Daily(Entry):
    """The reply of `/daily`."""

    first = fields.Date(**always("The site's first daily. Every day since has one."))


class Listing(Reply):
    """One page of a list of entries."""

    puzzles = fields.Nested(Entry, many=True, required=True)
    total = fields.Integer(**always("On all pages."))


class CatalogueListing(Listing):
    """The reply of `/puzzles`."""

    suggested = fields.List(
        fields.String(), **_maybe("With `kind`: the codes to offer a player, from all pages, easiest first.")
    )


class Ratings(Reply):
    """The reply of `/ratings`."""

    counts = fields.Dict(values=fields.Integer(), **always("For each level, how many players chose it."))
    solves = fields.Integer(**always("Verified solves, of which only a few count from one address."))
    hinted_solves = fields.Integer(**always("How many of those took hints."))
    median_seconds = fields.Float(**always("Of the solves that gave a possible time.", allow_none=True))


class RatingsByPuzzle(Reply):
    """The reply of `/ratings/{kind}`."""

    ratings = fields.Dict(
        values=fields.Dict(values=fields.Integer()), **always("By code, the `counts` of each rated puzzle.")
    )


class Generated(Reply):
    """The result of a job that is done."""

    puzzle = fields.Nested(Puzzle, required=True)
    level = one_of(LEVELS)
    score = fields.Float(required=True)
    seed = fields.Integer(required=True)


class Job(Reply):
    """The reply of `/generate` and `/jobs`."""

    id = fields.String(required=True)
    state = one_of(STATES)
    progress = fields.Float(required=True, validate=validate.Range(0, 1))
    result = fields.Nested(Generated, required=True, allow_none=True)
    error = fields.String(**always("Why it failed.", allow_none=True))


class Health(Reply):
    """The reply of `/healthz` and `/readyz`."""

    status = one_of(("ok", "degraded"))
    checks = fields.Dict(values=fields.Boolean(), metadata={"description": "Which parts work."})


class Problem(Reply):
    """The reply for any error, as RFC 9457 defines it."""

    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = fields.String(**always("Stable, for programs."))
    detail = fields.String(**always("The cause and the place, for people."))
