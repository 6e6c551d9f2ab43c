"""Files made to exhaust their readers. Those that a worker reads are under the worker's own caps."""

import io
import struct
import zipfile
import zlib

import pypdfium2
import pytest

from sayso.tools.documents import reading
from sayso.tools.files import source
from sayso.tools.files.problems import Problems
from sayso.tools.invoices import archive
from sayso.tools.invoices.reading import read_invoice
from sayso.tools.workers import WorkError

LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
YAML = {
    "size": ("# " + "x" * 10_000_000, "larger than 10 MB"),
    "depth": ("- " * 1_000_000, "deeper than 50 levels"),
    "an alias of itself": ("a: &a [*a]", "deeper than 50 levels"),
    "aliases as a key": (f"? {{{LAUGHS.replace(chr(10), ', ')}}}\n: 1", "a key is a list or a mapping"),
}


def mistake(folder, text):
    (file := folder / "sayso.yaml").write_text(text)
    source.Source.read(file, problems := Problems())
    (problem,) = problems.found
    return problem.text


@pytest.mark.parametrize("kind", YAML)
def test_yaml_past_a_limit_is_a_mistake(tmp_path, capped, kind):
    text, cause = YAML[kind]
    with capped():
        assert cause in mistake(tmp_path, text)


@pytest.mark.parametrize("text", ["- 1\n" * 2_000_000, LAUGHS], ids=["written", "aliased"])
def test_yaml_is_not_read_on_past_its_most_values(tmp_path, capped, monkeypatch, text):
    monkeypatch.setattr("sayso.tools.files.parsing._MOST_VALUES", 500)
    with capped():
        assert "over 500 values" in mistake(tmp_path, text)


def zipped(content, method=zipfile.ZIP_STORED, **claims):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method) as file:
        file.writestr("a.xml", content)
        for name, value in claims.items():
            setattr(file.infolist()[0], name, value)
    return saved.getvalue()


def test_a_zip_that_understates_its_size_is_not_unpacked(capped):
    packer = zlib.compressobj(wbits=-15)
    megabyte = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    for content, cause in [
        (zipped(megabyte * 2000, compress_type=zipfile.ZIP_DEFLATED, file_size=10), "damaged"),
        (zipped(megabyte * 2000, compress_type=zipfile.ZIP_DEFLATED, file_size=2000 << 20), "more than 100 MB"),
        (zipped(bytes(1000), zipfile.ZIP_BZIP2, file_size=10), "unusual method"),
    ]:
        with capped(), pytest.raises(WorkError, match=cause):
            archive.unpack(content)


def pdf(pages):
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(pages):
            document.new_page(99, 99).close()
        document.save(saved := io.BytesIO())
    return saved.getvalue()


def png(side):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(b"\0"), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)


@pytest.mark.slow
async def test_too_many_pages_pixels_or_levels_are_refused_by_the_worker(tmp_path):
    for content, cause in [
        (pdf(31), "31 pages, and I read invoices of up to 30"),
        (pdf(4), "scan of 4 pages, and I read scans of up to 3"),
        (png(8001), "more than 64 million pixels"),
        (png(1_000_000), "more than 64 million pixels"),
        (b"<a>" * 100_000 + b"</a>" * 100_000, "XML"),
    ]:
        with pytest.raises(WorkError, match=cause):
            await read_invoice(content)
    for name, content, cause in [
        ("long.pdf", pdf(5001), "more than 5,000 pages"),
        ("long.txt", (b"word " * 200 + b"\n\n") * 21_000, "more than 20 million characters"),
    ]:
        (file := tmp_path / name).write_bytes(content)
        with pytest.raises(WorkError, match=cause):
            await reading.read(file)
