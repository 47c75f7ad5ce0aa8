from kabe_rules import parse
from kabe_web.features.sharing.export import Export

PAGE = "https://example.org/kabe/"


def test_a_link_has_the_code_if_there_is_one_and_progress_only_on_request():
    game = parse("3x2:2_*.c")
    export = Export(PAGE, game.puzzle, game.board, "12")
    assert (export.text(), export.file_stem) == (PAGE + "#/nurikabe/12", "nurikabe-12")
    export.with_progress = True
    assert export.text() == PAGE + "#/nurikabe/12?marks=1za"
    untouched = Export(PAGE, game.puzzle, game.puzzle.start_board(), None)
    assert (untouched.text(), untouched.progress) == (PAGE + "#/play/3x2%3A2b.c", None)
