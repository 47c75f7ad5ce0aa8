"""A proof as a row of scenes, on the guide's real proofs."""

import pytest

from kabe_engine.teaching.guide import guide
from kabe_rules import KINDS, read
from kabe_rules.drawing.steps import supposed_slots
from kabe_web.features.explanation.proof import Proof, ProofStyle
from tests.web.positions import STYLE, nested_proof, what_if


def sentences_of(proof):
    """Every sentence of a proof or of a case, as the API gives it, in reading order."""
    found = [proof["split"]] if proof["split"] else []
    for case in proof["cases"]:
        found += [case, *case["links"], *([case["breaks"]] if case["breaks"] else []), *sentences_of(case)]
    return found


@pytest.mark.parametrize("kind", KINDS)
def test_every_sentence_has_a_scene_that_highlights_what_it_names(kind):
    examples = [example for example in guide(kind) if example["step"]["proof"]]
    assert examples
    for example in examples:
        puzzle, step = read(example["puzzle"]), example["step"]
        scenes = iter(Proof(puzzle, puzzle.board_from_dict(example["board"]), step, STYLE).scenes)
        # A what-if's summary names cells of its ending, which are shown when the proof gets there.
        for sentence in ([] if supposed_slots(step) else [step]) + sentences_of(step["proof"]):
            shown = next(scene for scene in scenes if scene.text == sentence["text"]).annotations
            named = {row * puzzle.width + column for row, column in sentence["named"]}
            assert named <= set(shown.cells(puzzle))


@pytest.mark.parametrize(("most", "sizes"), [(2, [2, 2, 1]), (3, [3, 2]), (5, [5])])
def test_nested_cases_are_paged_and_each_leads_to_its_first_sentence_and_back(most, sizes):
    proof = Proof(*nested_proof("nurikabe"), ProofStyle("en", most))
    overviews = {place: scene for place, scene in enumerate(proof.scenes) if scene.is_overview}
    assert [len(scene.cards) for scene in overviews.values()] == sizes
    for place, overview in overviews.items():
        for card in overview.cards:
            assert proof.scenes[card.place].annotations is card.case.frames[0].annotations
            assert proof.overview_of(card.place) == place
    visited, place = [], 0
    while place := proof.next_case(place):
        visited.append(proof.scenes[place].case.name)
    assert visited == ["A", "Aa", "Ab", "Ac", "Ad", "Ae"]


def test_a_long_proof_and_a_search_say_so():
    puzzle, board, step = what_if("nurikabe")
    steps = [step, nested_proof("nurikabe")[2], {**step, "technique": "search", "proof": None}]
    caveats = [Proof(puzzle, board, each, STYLE).scenes[0].caveat for each in steps]
    assert [caveat and caveat.id for caveat in caveats] == [
        "",
        "page.explanation.long-proof",
        "page.explanation.by-search",
    ]


@pytest.mark.parametrize(("count", "titles"), [(1, ["no-choice", "forced-case"]), (2, ["ending", "case"])])
def test_a_split_with_one_case_is_worded_as_forced(count, titles):
    puzzle, board, step = nested_proof("nurikabe")
    (outer,) = step["proof"]["cases"]
    outer["cases"] = outer["cases"][:count]
    scenes = [scene for scene in Proof(puzzle, board, step, STYLE).scenes if scene.case]
    assert [scene.title.id.removeprefix("page.explanation.") for scene in scenes[:3]] == ["case", *titles]
