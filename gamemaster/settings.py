"""The family's lasting choices, in `settings.json`."""

import json
import os
import threading
from typing import Any

from gamemaster import limits
from gamemaster.folders import home

VERSION = 1
_writing = threading.Lock()


def _stored() -> dict[str, Any] | None:
    """None when the file is there but is damaged or newer, and so must not be overwritten."""
    try:
        with (home() / "settings.json").open("rb") as file:
            stored = json.loads(file.read(limits.TEXT_FILE_BYTES))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RecursionError):
        return None
    return stored if isinstance(stored, dict) and stored.get("version") == VERSION else None


def unreadable() -> bool:
    return _stored() is None


def get(key: str, default: Any) -> Any:
    """The stored value, if it has the default's type."""
    value = (_stored() or {}).get(key)
    return value if isinstance(value, type(default)) else default


def put(**values: Any) -> bool:
    """Returns False when the choice could not be kept."""
    with _writing:
        stored = _stored()
        return stored is not None and _write({**stored, **values, "version": VERSION})


def _write(values: dict[str, Any]) -> bool:
    draft = home() / f"settings.{os.getpid()}.tmp"
    try:
        home().mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8") as file:
            json.dump(values, file, ensure_ascii=False, indent=1)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(home() / "settings.json")
    except OSError:
        return False
    return True
