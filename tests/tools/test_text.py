import pytest

from sayso.tools.files.problems import Mistake
from sayso.tools.files.text import MOST_BYTES, read_text


@pytest.mark.parametrize("text", ["tag,value\nS1,−9999\nS2,3\n", "limit,≥ 80\nunit,°C\n", "id,name\nl,李\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_with_few_signs_beyond_ascii_keeps_them(tmp_path, text, encoding):
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))

    assert read_text(tmp_path / "a.csv") == text


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("张伟", "gbk"), ("張偉", "big5"), ("Jürgen Müller", "cp1252"), ("Łukasz Wiśniewski", "cp1250")],
)
def test_one_name_among_ascii_is_enough_to_tell_a_code_page(tmp_path, name, encoding):
    text = f"id,name,roles\nlead,{name},supervisor\n" + "fitter,Night fitter,technician\n" * 20
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))

    assert read_text(tmp_path / "a.csv") == text


def test_a_picture_is_not_text(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    with pytest.raises(Mistake, match="not a text file"):
        read_text(tmp_path / "a.csv")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(Mistake, match="larger than 200 MB"):
        read_text(tmp_path / "a.csv")
