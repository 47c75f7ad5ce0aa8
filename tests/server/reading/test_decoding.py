import pytest

from kabe_rules import KabeError, read
from kabe_server.reading.decoding import decode_source
from tests.server.causes import raises_message


@pytest.mark.parametrize("text", ["2,,\r\n,,\r\n", '{"clues": [[2.0, null, null], [null, null, null]]}'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_encoding_reads_like_a_clean_file(text, encoding):
    assert read(decode_source(text.encode(encoding))) == read("3x2:2e")


@pytest.mark.parametrize(
    ("data", "message_id", "arguments"),
    [
        (b"2 . \xe9", "reading.bad-byte", {"byte": 5, "encoding": "UTF-8"}),
        (b"PK\x03\x04...", "reading.workbook", {}),
        (b'{"clues":\n [[oops]]}', "reading.broken-json", {"line": 2, "column": 4}),
        (b'{"clues": ' + b"[" * 100_000, "reading.deep-json", {}),
        (b'{"clues": [[' + b"9" * 5000 + b"]]}", "reading.long-number", {}),
    ],
    ids=["encoding", "workbook", "syntax", "depth", "digits"],
)
def test_bad_bytes_name_the_cause(data, message_id, arguments):
    with raises_message(KabeError, message_id, **arguments):
        decode_source(data)
