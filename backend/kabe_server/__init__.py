"""The API, the `kabe` command, and all that a site needs behind them.

Nothing here is a public Python interface. docs/contributor/server.md describes the layers.
"""

from kabe_rules.text.catalogue import add_package

add_package(__name__)
