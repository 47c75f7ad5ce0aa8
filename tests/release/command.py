"""Running the installed `kabe` command, in this process since that is much quicker."""

import json
from importlib.metadata import entry_points

from click.testing import CliRunner


def kabe(*arguments, status=0, **options):
    """The command's result, which must have this exit status. A dict goes as JSON."""
    [script] = entry_points(group="console_scripts", name="kabe")
    words = [json.dumps(word) if isinstance(word, dict) else str(word) for word in arguments]
    result = CliRunner().invoke(script.load(), words, catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
