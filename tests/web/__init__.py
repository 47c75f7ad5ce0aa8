"""Tests of the page that need no browser. Importing this lets them render the page's messages."""

from kabe_rules.text.catalogue import add_package

add_package("kabe_web")
