"""Findings and errors keep their English strings, and carry their messages beside them."""

import pickle

import pytest

from kabe_rules import BadPuzzle, Finding, Report, WrongKind, read
from kabe_rules.text import catalogue


def test_a_report_speaks_the_language_asked_for(monkeypatch):
    for table in ("_sources", "_parsed", "_packages_read"):
        monkeypatch.setattr(catalogue, table, {})
    templates = {
        "check.nurikabe.island": "{cell}!",
        "cell.clue": "{place}:{clue}",
        "cell.place": "{row}/{column}",
    }
    catalogue.install("ja", templates)
    report = read("1x1:1").check()
    assert report.to_dict("ja")["finished"] == [{"code": "island", "message": "1/1:1!", "cells": [[0, 0]]}]
    assert report.finished[0].message == "The island of the 1 at row 1, column 1 is complete."


def test_the_public_constructors_take_plain_text():
    finding = Finding("own", "A {plain} sentence.", [0])
    report = Report(read("1x1:1").grid, [finding], [], [])
    assert finding.message == report.to_dict("ja")["errors"][0]["message"] == "A {plain} sentence."
    assert str(BadPuzzle("plain")) == str(WrongKind("plain", "nurikabe")) == "plain"


def test_reports_and_errors_can_be_sent_to_another_process():
    report = read("4x2:2c.b11:d.2").check()
    assert pickle.loads(pickle.dumps(report)).to_dict() == report.to_dict()
    with pytest.raises(WrongKind) as caught:
        read("3x2:2e", "double-choco")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (str(copy), copy.cause, copy.found) == (str(caught.value), caught.value.cause, "nurikabe")
