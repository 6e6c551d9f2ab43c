"""A zip file, which an OFD is too, read within limits."""

import io
import zipfile
import zlib

from sayso.tools.workers import WorkError

MOST_MEMBERS = 1000
MOST_BYTES = 100_000_000


def unpack(data: bytes) -> dict[str, bytes]:
    """By path."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            if len(members) > MOST_MEMBERS or sum(each.file_size for each in members) > MOST_BYTES:
                raise WorkError(f"It unpacks to more than {MOST_BYTES // 10**6} MB, or {MOST_MEMBERS} files.")
            # zipfile would unpack the other methods with no bound, whatever size is declared.
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
                raise WorkError("It is packed by an unusual method. Please send an ordinary zip, or the files in it.")
            if any(each.flag_bits & 1 for each in members):
                raise WorkError("It is locked with a password. Please send a copy that is not.")
            return {each.filename.replace("\\", "/").lstrip("/"): _read(archive, each) for each in members}
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, EOFError, ValueError):
        raise WorkError("It is a damaged zip or OFD file.") from None


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Asked for all of it, zipfile would unpack a gigabyte before cutting it to the size that is declared."""
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
