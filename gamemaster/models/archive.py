"""Unpacks a zip archive that may be damaged or hostile."""

import lzma
import stat
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from gamemaster.messages import UserError

# The largest Vosk models unpack to about half of this.
MOST_BYTES = 10_000_000_000
MOST_ENTRIES = 2000
MOST_EXPANSION = 100


def unpack(archive: Path, folder: Path) -> None:
    """Every entry is checked before the first is written, and each against its CRC as it is."""
    try:
        with zipfile.ZipFile(archive) as opened:
            entries = opened.infolist()
            # zipfile never yields more than an entry's stated size, so the sum can be trusted.
            size = sum(entry.file_size for entry in entries)
            if len(entries) > MOST_ENTRIES or size > min(MOST_BYTES, MOST_EXPANSION * archive.stat().st_size):
                raise UserError("models.archive_too_large", path=archive.name)
            for entry in entries:
                if _escapes(entry):
                    raise UserError("models.archive_unsafe", path=archive.name, entry=ascii(entry.filename[:80]))
            folder.mkdir(parents=True, exist_ok=True)
            opened.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError):
        raise UserError("models.archive_broken", path=archive.name) from None


def _escapes(entry: zipfile.ZipInfo) -> bool:
    # Windows's reading of a path is the wider one: both slashes, drives and shares.
    path = PureWindowsPath(entry.filename)
    return bool(path.anchor) or ".." in path.parts or stat.S_ISLNK(entry.external_attr >> 16)
