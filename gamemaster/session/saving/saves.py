"""Finds earlier games."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from filelock import Timeout

from gamemaster.messages import Message, Notify, UserError
from gamemaster.rules.table import Table
from gamemaster.session.saving import save_format
from gamemaster.session.saving.journal import SUFFIX, folder, lock_for
from gamemaster.session.saving.save_format import NewerSave, Save


def _newest_first() -> list[Path]:
    dated = []
    with contextlib.suppress(OSError):
        for path in folder().glob(f"*{SUFFIX}"):
            with contextlib.suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def _saves() -> Iterator[Save | UserError]:
    """Newest first, each as a game or as the reason why it cannot be opened."""
    continued = set()
    for path in _newest_first():
        if path.name in continued:
            continue
        try:
            save = save_format.read(path)
        except NewerSave:
            yield UserError("play.save_newer", path=path)
        except OSError as error:
            yield UserError("play.save_unreadable", path=path, cause=error.strerror or error)
        else:
            if save.history:
                continued.add(save.continues)
            yield save if save.history else UserError("play.save_ruined", path=path)


def _in_use(path: Path) -> bool:
    try:
        with lock_for(path):
            return False
    except Timeout:
        return True
    except OSError:
        return False


def _unfinished(save: Save) -> bool:
    return bool(save.history and not save.history.top.state.board.over)


def _played(save: Save) -> bool:
    return bool(save.history and (save.history.entries > 1 or save.history.top.attempt.confirmed))


def _explained(save: Save, notify: Notify) -> Save:
    if save.damaged:
        notify(Message("play.save_damaged", path=save.path, count=len(save.lines)))
    return save


def to_resume(notify: Notify) -> Save:
    """The last unfinished game. A table that nobody played on does not hide one that somebody did."""
    unplayed = fault = None
    for save in _saves():
        if isinstance(save, UserError):
            if save.key == "play.save_newer":
                raise save
            fault = fault or save
        elif _unfinished(save) and _played(save):
            break
        elif _unfinished(save):
            unplayed = unplayed or save
    else:
        if unplayed is None:
            raise fault or UserError("play.nothing_to_resume")
        save = unplayed
    if _in_use(save.path):
        raise UserError("play.save_in_use")
    if fault:
        notify(fault)
    return _explained(save, notify)


def to_offer(notify: Notify) -> Save | None:
    """The last game played, if it is unfinished. Older ones were left on purpose."""
    for save in _saves():
        if isinstance(save, UserError):
            notify(save)
            return None
        if _played(save):
            return _explained(save, notify) if _unfinished(save) and not _in_use(save.path) else None
    return None


def last_table() -> Table | None:
    for save in _saves():
        if isinstance(save, Save) and save.history and save.history.top.draft is None:
            return save.history.top.state.table
    return None
