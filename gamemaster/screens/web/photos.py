"""Photos of the family's own toys: small JPEG copies without metadata, under random names."""

import io
import re
import secrets
import threading
import warnings
from contextlib import suppress
from pathlib import Path

from gamemaster import settings
from gamemaster.folders import home
from gamemaster.messages import UserError
from gamemaster.morphology.folding import caseless
from gamemaster.rules.table import Figure

MAX_BYTES = 20_000_000
MAX_PIXELS = 16_000_000
MAX_JPEG_PIXELS = 64_000_000  # a JPEG can be shrunk while it is decoded
KEPT_EDGE = 512
_FILE_NAME = re.compile(r"[0-9a-f]{32}\.jpg")


def too_large() -> UserError:
    return UserError(
        "screen.photo_too_large",
        megabytes=MAX_BYTES // 10**6,
        jpeg=MAX_JPEG_PIXELS // 10**6,
        other=MAX_PIXELS // 10**6,
    )


def reencode(upload: bytes) -> bytes:
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of huge sizes and odd metadata
            image = Image.open(io.BytesIO(upload), formats=("JPEG", "PNG", "WEBP"))
            if image.width * image.height > (MAX_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MAX_PIXELS):
                raise too_large()
            image.draft("RGB", (KEPT_EDGE, KEPT_EDGE))
            small = ImageOps.exif_transpose(image).convert("RGBA")
            small.thumbnail((KEPT_EDGE, KEPT_EDGE))
    except UserError:
        raise
    except Image.DecompressionBombError:
        raise too_large() from None
    except Exception as error:  # Pillow's decoders raise many kinds on a broken file
        raise UserError("screen.photo_unreadable") from error
    # Only pixels are copied to the new image, so no place, date or camera can follow.
    clean = Image.new("RGB", small.size, "white")
    clean.paste(small, mask=small)
    encoded = io.BytesIO()
    clean.save(encoded, "JPEG", quality=88)
    return encoded.getvalue()


def _toy(figure: Figure) -> str:
    """A named toy keeps its photo whichever side, kind or game it plays next."""
    return f"name:{caseless(figure.name)}" if figure.name else f"unit:{figure.id}"


class Album:
    """The settings say which file shows which toy."""

    def __init__(self) -> None:
        self._folder = home() / "photos"
        self._lock = threading.Lock()
        self._files = self._stored()
        self.changes = 0

    def find(self, figure: Figure) -> str | None:
        return self._files.get(_toy(figure))

    def path(self, file: str) -> Path | None:
        return self._folder / file if file in self._files.values() and (self._folder / file).is_file() else None

    def put(self, figure: Figure, upload: bytes) -> None:
        with self._lock:
            photo = reencode(upload)
            file = f"{secrets.token_hex(16)}.jpg"
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                (self._folder / file).write_bytes(photo)
                self._assign(figure, file)
            except OSError:
                with suppress(OSError):
                    (self._folder / file).unlink()
                raise UserError("screen.photo_not_kept") from None

    def remove(self, figure: Figure) -> None:
        with self._lock:
            try:
                self._assign(figure, None)
            except OSError:
                raise UserError("screen.photo_not_kept") from None

    def _assign(self, figure: Figure, file: str | None) -> None:
        files = self._stored()
        earlier = files.pop(_toy(figure), None)
        if file:
            files[_toy(figure)] = file
        if not settings.put(photos=files):
            raise OSError("the settings cannot be written")
        self._files = files
        self.changes += 1
        if earlier:
            with suppress(OSError):  # Windows will not delete a file that is being sent
                (self._folder / earlier).unlink()

    def _stored(self) -> dict[str, str]:
        return {
            toy: file
            for toy, file in settings.get("photos", {}).items()
            if isinstance(file, str) and _FILE_NAME.fullmatch(file) and (self._folder / file).is_file()
        }
