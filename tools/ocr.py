"""The lines of text in a picture or a scanned page, in Chinese and English. Needs the `ocr` extra."""

import functools
import io
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from sayso.tools import onnx
from sayso.tools.workers import Worker, WorkError

if TYPE_CHECKING:
    from PIL.Image import Image

MISSING = "Reading text in pictures needs the ocr extra: pip install 'sayso[ocr]'"
MOST_BYTES = 30_000_000
MOST_PIXELS = 64_000_000
# rapidocr scales anything longer down to the first, and anything shorter up to the second.
_LONGEST_SIDE, _SHORTEST_SIDE = 2000, 736
_worker = Worker(seconds=90, megabytes=3000)


class Line(Struct, frozen=True):
    text: str
    box: tuple[float, float, float, float]
    """Left, top, right and bottom: in pixels of the upright picture, or in points of a PDF's page."""
    confidence: float


def installed() -> bool:
    return all(find_spec(name) for name in ("onnxruntime", "rapidocr"))


async def read(source: Path | bytes, page: int | None = None) -> list[Line]:
    """From the top down, and each row from the left. With `page`, from 1, the source is a PDF. Raises WorkError."""
    if not installed():
        raise WorkError(MISSING)
    if isinstance(source, bytes) and len(source) > MOST_BYTES:
        raise WorkError(f"It is larger than {MOST_BYTES // 10**6} MB.")
    path, data = ("", source) if isinstance(source, bytes) else (str(source), b"")
    return await _worker.run(_recognise, path, data, page)


def _recognise(path: str, data: bytes, page: int | None) -> list[Line]:
    picture, scale = _picture(path or io.BytesIO(data)) if page is None else _page(path or data, page)
    inked = _inked(picture)
    found = _engine()(picture.crop(inked))
    lines = []
    for corners, text, score in zip(found.boxes, found.txts, found.scores, strict=True) if found.txts else ():
        placed = (corners + inked[:2]) / scale
        (left, top), (right, bottom) = placed.min(axis=0).tolist(), placed.max(axis=0).tolist()
        lines.append(Line(text, (left, top, right, bottom), float(score)))
    return [line for row in rows(lines) for line in row]


def _inked(picture: "Image") -> tuple[int, int, int, int]:
    """The part that is not blank paper. rapidocr overlooks a line that stands alone on an empty page."""
    ink = picture.convert("L").point(lambda shade: 255 * (shade < 200)).getbbox() or (0, 0, *picture.size)

    def widened(start: int, end: int, most: int) -> tuple[int, int]:
        length = min(max(end - start + 100, _SHORTEST_SIDE), most)
        first = min(max((start + end - length) // 2, 0), most - length)
        return first, first + length

    (left, right), (top, bottom) = widened(*ink[::2], picture.width), widened(*ink[1::2], picture.height)
    return left, top, right, bottom


def rows(lines: list[Line]) -> list[list[Line]]:
    """Lines that stand side by side, as a label and its value do."""
    found: list[list[Line]] = []
    for line in sorted(lines, key=lambda each: each.box[1] + each.box[3]):
        if found and (line.box[1] + line.box[3]) / 2 < min(each.box[3] for each in found[-1]):
            found[-1].append(line)
        else:
            found.append([line])
    return [sorted(row, key=lambda each: each.box[0]) for row in found]


def _picture(source: str | io.BytesIO) -> tuple["Image", float]:
    from PIL import Image, ImageOps

    too_large = WorkError(f"It has more than {MOST_PIXELS // 10**6} million pixels.")
    try:
        opened = Image.open(source, formats=("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF"))
        if opened.width * opened.height > MOST_PIXELS:
            raise too_large
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except FileNotFoundError:
        raise WorkError("There is no such file.") from None
    except OSError:
        raise WorkError("It is damaged, or is not a JPEG, PNG, WebP, BMP, GIF or TIFF picture.") from None
    width = upright.width
    upright.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    paper = Image.new("RGBA", upright.size, "white")
    return Image.alpha_composite(paper, upright).convert("RGB"), upright.width / width


def _page(source: str | bytes, number: int) -> tuple["Image", float]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(source) as pdf:
            page = pdf[number - 1]
            scale = _LONGEST_SIDE / max(page.get_size())
            return page.render(scale=scale).to_pil().convert("RGB"), scale
    except pypdfium2.PdfiumError:
        raise WorkError(f"It is damaged, has a password, or has no page {number}.") from None


@functools.cache
def _engine() -> Any:
    onnx.runtime()
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 2})
