"""Reads the text files that a family writes: typed sentences, house rules and narration lines."""

import codecs
import re
import sys
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from gamemaster import limits
from gamemaster.folders import LANGUAGES, VOICES
from gamemaster.messages import Notify, UserError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# A Russian file may serve a Korean game, but one short name tells code pages apart poorly: the game's own count more.
_OWN_CODE_PAGE_WEIGHT = 30
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
# Byte-order marks (joined files have one in the middle), zero-width spaces, DOS's end mark and terminal colours.
_INVISIBLE = re.compile(r"[\ufeff\u200b\x1a]|\x1b\[[0-9;]{0,20}m")
# What word processors and input methods put in place of TOML's own punctuation.
_PLAIN_PUNCTUATION = str.maketrans("“”„‘’\u00a0\u3000＝，", '"""\'\'  =,')
# The parser takes quadratic time over the parts of one dotted key.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{limits.NESTING}}}{_KEY_PART}[.=\]]", re.MULTILINE)
_BARE_HEADING = re.compile(r"^[ \t]*+\[([\w .-]++)\]", re.MULTILINE)
_LONGEST_LINE_BYTES = 16 * limits.SENTENCE_CHARACTERS


def cannot_open(path: Path, error: OSError) -> UserError:
    """Why a file that the user named could not be opened."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return UserError("files.missing", path=path)
    # Windows reports a folder as a denied permission.
    if isinstance(error, IsADirectoryError) or (sys.platform == "win32" and path.is_dir()):
        return UserError("files.folder", path=path)
    return UserError("files.unreadable", path=path, reason=error.strerror or error)


def read_text(path: Path | str, lang: str) -> str:
    path = Path(path)
    try:
        with path.open("rb") as file:
            data = file.read(limits.TEXT_FILE_BYTES + 1)
    except OSError as error:
        raise cannot_open(path, error) from None
    if len(data) > limits.TEXT_FILE_BYTES:
        raise UserError("files.too_large", path=path, limit=limits.TEXT_FILE_BYTES // 1000)
    text = _decoded(data, lang)
    if text is None or text.startswith("{\\rtf"):
        raise UserError("files.not_text", path=path)
    return _tidied(text)


def lines(path_or_dash: str, lang: str, notify: Notify | None = None) -> Iterator[str]:
    """The sentences of a file, or of standard input as they arrive.

    A file is checked whole before its first line is given. With `notify`, an overlong line of standard input is
    reported and skipped instead of ending the game.
    """
    if path_or_dash == "-":
        return _sentences(_arriving_lines(lang), "stdin", notify)
    return iter(list(_sentences(iter(read_text(path_or_dash, lang).split("\n")), path_or_dash, None)))


def read_toml(path: Path | str, lang: str) -> dict[str, Any]:
    text = read_text(path, lang)
    try:
        return _parse_toml(text, path)
    except tomllib.TOMLDecodeError:
        pass
    try:
        return _parse_toml(_repaired(text), path)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(error, text, path) from None


@cache
def _code_pages(lang: str) -> list[str]:
    return tomllib.loads((VOICES / lang / "encodings.toml").read_text("utf-8"))["code_pages"]


def _encoding_of(data: bytes, lang: str) -> str:
    # Loading chardet takes a tenth of a second, which a typed game should not wait for.
    with suppress(UnicodeDecodeError):
        if not _CONTROL.search(data.decode()):
            return "utf-8"
    import chardet

    own = _code_pages(lang)
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=limits.TEXT_FILE_BYTES,
        compat_names=False,
        include_encodings=chain(_UNICODE, *map(_code_pages, LANGUAGES)),
        no_match_encoding=own[0],
    )
    best = max(guesses, key=lambda each: each["confidence"] * (_OWN_CODE_PAGE_WEIGHT if each["encoding"] in own else 1))
    return best["encoding"] or "utf-8"


def _decoded(data: bytes, lang: str) -> str | None:
    """None when the bytes are not text."""
    try:
        text = data.decode(_encoding_of(data, lang))
    except UnicodeDecodeError:
        return None
    return None if _CONTROL.search(text) else text


def _tidied(text: str) -> str:
    """Composed letters, plain line ends, and nothing invisible."""
    return unicodedata.normalize("NFC", re.sub("\r\r?\n|\r", "\n", _INVISIBLE.sub("", text)))


def _repaired(text: str) -> str:
    """Plain punctuation, no code fence from a paste, and quotes around a Korean or Russian word in a heading."""

    def quote_words(heading: re.Match[str]) -> str:
        parts = (part.strip() for part in heading[1].split("."))
        return "[" + ".".join(part if re.fullmatch(r"[\w-]*", part, re.ASCII) else f'"{part}"' for part in parts) + "]"

    return _BARE_HEADING.sub(quote_words, re.sub(r"(?m)^```\w*$", "", text).translate(_PLAIN_PUNCTUATION))


def _parse_toml(text: str, path: Path | str) -> dict[str, Any]:
    too_deep = UserError("files.too_deep", path=path, limit=limits.NESTING)
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:
        raise UserError("files.huge_number", path=path) from None
    level: list[Any] = [document]
    for _ in range(limits.NESTING):
        children = chain.from_iterable(each.values() if isinstance(each, dict) else each for each in level)
        level = [child for child in children if isinstance(child, dict | list)]
    if level:
        raise too_deep
    return document


def _syntax_error(error: tomllib.TOMLDecodeError, text: str, path: Path | str) -> UserError:
    rows = text.rstrip().split("\n")
    place = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    number = min(int(place[1]), len(rows)) if place else len(rows)
    repeated = str(error).startswith(("Cannot overwrite", "Cannot declare", "Duplicate"))
    excerpt = " ".join(rows[number - 1].split())[:60]
    return UserError("files.repeated_key" if repeated else "files.bad_toml", path=path, line=number, text=excerpt)


def _sentences(rows: Iterator[str], source: str, notify: Notify | None) -> Iterator[str]:
    for number, row in enumerate(rows, 1):
        sentence = " ".join(row.split())
        if len(sentence) > limits.SENTENCE_CHARACTERS:
            refusal = UserError("files.long_line", path=source, line=number, limit=limits.SENTENCE_CHARACTERS)
            if notify is None:
                raise refusal
            notify(refusal)
        elif sentence:
            yield sentence


def _arriving_chunks() -> Iterator[bytes]:
    if sys.stdin is None:
        return
    # Unbuffered: a thread that waits inside the buffered reader aborts the interpreter at exit.
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    try:
        while chunk := stream.read(4096):
            yield chunk
    except OSError:  # the terminal was closed
        return


def _arriving_lines(lang: str) -> Iterator[str]:
    chunks = _arriving_chunks()
    first = next(chunks, b"")
    if len(first) == 1 and first not in b"\r\n":
        first += next(chunks, b"")
    chunks = chain([first], chunks)
    encoding = _encoding_of(first, lang)
    if encoding.startswith(("utf-16", "utf-32")):
        chunks = (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
    for row in _split_rows(chunks):
        # Garbled bytes make a sentence that is not understood. They do not end the game.
        yield _tidied(_decoded(row, lang) or row.decode("utf-8", "replace"))


def _split_rows(chunks: Iterator[bytes]) -> Iterator[bytes]:
    pending, skipping = b"", False
    for chunk in chunks:
        *rows, pending = re.split(b"\r\n|\r|\n", pending + chunk)
        if skipping and rows:
            rows, skipping = rows[1:], False
        yield from rows
        if len(pending) > _LONGEST_LINE_BYTES and not skipping:
            yield pending  # enough to be refused, without waiting for an end that may never come
            skipping = True
        if skipping:
            pending = b""
    yield pending
