"""The replies that give the site's puzzles and their ratings."""

from marshmallow import fields

from kabe_rules import KINDS, LEVELS
from kabe_server.http.schemas.replies.base import Board, Puzzle, Reply, always, maybe, one_of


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
    board = fields.Nested(Board, **maybe("The finished board of code 0."))
    hardest = fields.Integer(**maybe("The size of the largest proof; null if it needs a search."))
    small_steps = fields.Boolean(**maybe("Whether a person can check every step of the walkthrough."))
    technique_ids = fields.List(fields.String(), **maybe("The techniques that the grader's path uses."))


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
        fields.String(), **maybe("With `kind`: the codes to offer a player, from all pages, easiest first.")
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
