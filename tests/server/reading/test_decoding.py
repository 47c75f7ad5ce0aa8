import pytest

from kabe_rules import KabeError, read
from kabe_server.reading.decoding import decode_source


@pytest.mark.parametrize("text", ["2,,\r\n,,\r\n", '{"clues": [[2.0, null, null], [null, null, null]]}'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_encoding_reads_like_a_clean_file(text, encoding):
    assert read(decode_source(text.encode(encoding))) == read("3x2:2e")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"2 . \xe9", "byte 5 is not valid UTF-8"),
        (b"PK\x03\x04...", "save the sheet as CSV"),
        (b'{"clues": [[1,]]}', "line 1, column 1[45]"),
        (b'{"clues": ' + b"[" * 100_000, "nested too deeply"),
        (b'{"clues": [[' + b"9" * 5000 + b"]]}", "too many digits"),
    ],
    ids=["encoding", "workbook", "syntax", "depth", "digits"],
)
def test_bad_bytes_name_the_cause(data, message):
    with pytest.raises(KabeError, match=message):
        decode_source(data)
