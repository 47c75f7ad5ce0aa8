"""The language in which the running command speaks, which its `--lang` option chooses."""

import click

from kabe_rules.text.catalogue import ENGLISH

KEY = "kabe.language"


def choose_language(context: click.Context, _: click.Parameter, language: str) -> str:
    """Keep the option's value where errors and notes can find it. This is the option's callback."""
    context.meta[KEY] = language
    return language


def command_language() -> str:
    context = click.get_current_context(silent=True)
    return str(context.meta.get(KEY, ENGLISH)) if context else ENGLISH
