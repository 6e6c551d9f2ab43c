"""Reads a file of any kind that is known, in a worker process and within limits."""

from pathlib import Path

from sayso.tools import ocr
from sayso.tools.documents.document import Document, Draft
from sayso.tools.files.grids import WORKBOOKS
from sayso.tools.files.problems import Mistake
from sayso.tools.files.text import MOST_BYTES
from sayso.tools.workers import Worker, WorkError

MOST_SCANNED_PAGES = 500
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".bmp")
_SHEETS = (".csv", ".tsv", *WORKBOOKS)
_KNOWN = (".pdf", ".docx", ".md", ".markdown", ".html", ".htm", ".xhtml", ".txt", ".text", *_SHEETS, *_PICTURES)
worker = Worker(seconds=300, megabytes=2000)


def check(path: Path) -> None:
    """Raises WorkError for a file of a kind or a size that is not read."""
    if (suffix := path.suffix.lower()) not in _KNOWN:
        kind = f"A {suffix} file" if suffix else "A file with no extension"
        raise WorkError(f"{kind} cannot be read. Save it as PDF, .docx, Markdown, HTML, .txt, CSV or Excel.")
    try:
        size = path.stat().st_size
    except OSError as error:
        raise WorkError(f"It cannot be opened: {error.strerror}.") from None
    if not 0 < size <= MOST_BYTES:
        raise WorkError(f"It is larger than {MOST_BYTES // 10**6} MB. Split it." if size else "It is empty.")


async def read(path: Path, recognise: bool = True) -> Document:
    """Raises WorkError. Without `recognise`, pages that are pictures are only listed."""
    check(path)
    recognise = recognise and ocr.installed()
    if path.suffix.lower() in _PICTURES:
        return _picture(await ocr.read(path)) if recognise else Document(scans=[1])
    document = await worker.run(_parse, str(path), {})
    if document.scans and recognise:
        pages = {page: await ocr.read(path, page) for page in document.scans[:MOST_SCANNED_PAGES]}
        document = await worker.run(_parse, str(path), pages)
    return document


def _picture(lines: list[ocr.Line]) -> Document:
    draft = Draft()
    draft.paragraph("\n".join(" ".join(line.text for line in row) for row in ocr.rows(lines)))
    return draft.finish()


def _parse(file: str, recognised: dict[int, list[ocr.Line]]) -> Document:
    from sayso.tools.documents import markup, pdf, plain, word

    path = Path(file)
    try:
        path.open("rb").close()
        match path.suffix.lower():
            case ".pdf":
                return pdf.read(path, recognised)
            case ".docx":
                return word.read(path)
            case ".md" | ".markdown":
                return markup.read_markdown(path)
            case ".html" | ".htm" | ".xhtml":
                return markup.read_html(path)
            case suffix:
                return plain.read_sheets(path) if suffix in _SHEETS else plain.read_text(path)
    except Mistake as mistake:
        line = f"Line {mistake.place.line}: " if mistake.place and mistake.place.line > 1 else ""
        raise WorkError(f"{line}{mistake}") from None
    except RecursionError:
        raise WorkError("Its elements are nested too deeply. Look for tags that are never closed.") from None
    except OSError as error:
        raise WorkError(f"It cannot be opened: {error.strerror}.") from None
