"""The fields that each route gives, for the OpenAPI document.

These classes only describe. The rules and the engine write their own dicts, and a test compares the two.
"""

from kabe_server.http.schemas.replies.base import Board, Noted, Puzzle, Reply, always, cell_list, one_of
from kabe_server.http.schemas.replies.boards import Conversion, Validation, Verification
from kabe_server.http.schemas.replies.engine import (
    VERDICTS,
    Explanation,
    Grade,
    Guide,
    Hint,
    Solving,
    Technique,
)
from kabe_server.http.schemas.replies.puzzles import (
    CatalogueListing,
    Daily,
    Entry,
    Listing,
    Oembed,
    Ratings,
    RatingsByPuzzle,
)
from kabe_server.http.schemas.replies.service import Health, Job, Problem
from kabe_server.http.schemas.replies.steps import BriefStep, Step

__all__ = [
    "VERDICTS",
    "Board",
    "BriefStep",
    "CatalogueListing",
    "Conversion",
    "Daily",
    "Entry",
    "Explanation",
    "Grade",
    "Guide",
    "Health",
    "Hint",
    "Job",
    "Listing",
    "Noted",
    "Oembed",
    "Problem",
    "Puzzle",
    "Ratings",
    "RatingsByPuzzle",
    "Reply",
    "Solving",
    "Step",
    "Technique",
    "Validation",
    "Verification",
    "always",
    "cell_list",
    "one_of",
]
