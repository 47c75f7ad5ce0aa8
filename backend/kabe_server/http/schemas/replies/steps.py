"""A step with its proof, as hints, walkthroughs and lessons give it."""

from marshmallow import fields

from kabe_server.http.schemas.replies.base import Board, Reply, always, cell_list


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
