"""The Flask API and the `kabe` command. Nothing here is a public Python interface."""

from kabe_rules.text.catalogue import add_package

add_package(__name__)
