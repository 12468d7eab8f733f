"""`gamemaster models`: lists, downloads, verifies, imports and removes speech models and voices."""

import argparse
from pathlib import Path

from rich.cells import cell_len

from gamemaster.cli.arguments import printer
from gamemaster.messages import Message, UserError
from gamemaster.models import catalogue, manifest, shelf, store
from gamemaster.models.folders import OWN_PREFIX
from gamemaster.models.importing import import_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", default="list", choices=list(_ACTIONS))
    parser.add_argument("names", nargs="*", metavar="NAME", help="models; for import, one zip file or folder")
    parser.add_argument("--as", dest="as_name", metavar="NAME", help="import: which model the file holds")


def run(options: argparse.Namespace) -> int:
    return _ACTIONS[options.action](options)


def _say(options: argparse.Namespace, key: str, **facts: object) -> None:
    print(Message(f"models.{key}", **facts).text(options.lang), flush=True)


def _on_shelf() -> list[str]:
    """With the converted copies of folders given to `--model`."""
    own = sorted(folder.name for folder in shelf.root().glob(f"{OWN_PREFIX}*"))
    return [name for name in catalogue.models() if shelf.folder(name).exists()] + own


def _named(options: argparse.Namespace) -> list[str]:
    return [name if name in _on_shelf() else catalogue.find(name).name for name in options.names]


def _list(options: argparse.Namespace) -> int:
    def word(key: str, **facts: object) -> str:
        return Message(f"models.{key}", **facts).text(options.lang)

    def state(name: str) -> str:
        if store.installed(name):
            size = sum(file.size for file in manifest.read(shelf.folder(name)) or ())
            return word("state_installed", size=catalogue.megabytes(size))
        if shelf.folder(name).exists():
            return word("state_damaged")
        return word("state_partial") if any(shelf.side_file(name, "part").glob("*")) else "-"

    rows = [[word(f"column_{column}") for column in ("name", "download", "licence", "state")]]
    for model in catalogue.models().values():
        rows.append([model.name, word("size", size=catalogue.megabytes(model.size)), model.licence, state(model.name)])
    rows += [[name, "-", "-", state(name)] for name in _on_shelf() if name.startswith(OWN_PREFIX)]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    for row in rows:
        print("".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip())
    _say(options, "where", path=shelf.root(), names=", ".join(catalogue.needed_for(options.lang)))
    return 0


def _download(options: argparse.Namespace) -> int:
    notify, status = printer(options.lang), 0
    for name in _named(options) or catalogue.needed_for(options.lang):
        try:
            if store.installed(name) and manifest.damaged(shelf.folder(name)):
                store.remove(name, notify)
            store.fetch(name, notify)
            _say(options, "ready", name=name)
        except UserError as error:  # the other models are still worth having
            notify(error)
            status = 2
    return status


def _verify(options: argparse.Namespace) -> int:
    notify, status = printer(options.lang), 0
    names = _named(options) or _on_shelf()
    if not names:
        _say(options, "none_installed", lang=options.lang)
    for name in names:
        if not shelf.folder(name).exists():
            notify(Message("models.not_installed", name=name))
            status = 1
        elif damaged := manifest.damaged(shelf.folder(name)):
            notify(Message("models.damaged", name=name, files=", ".join(damaged)))
            status = 1
        else:
            _say(options, "intact", name=name)
    return status


def _import(options: argparse.Namespace) -> int:
    if len(options.names) != 1:
        raise UserError("models.import_what")
    _say(options, "ready", name=import_model(Path(options.names[0]), options.as_name, printer(options.lang)))
    return 0


def _remove(options: argparse.Namespace) -> int:
    if not options.names:
        raise UserError("models.remove_what")
    for name in _named(options):
        store.remove(name, printer(options.lang))
        _say(options, "removed", name=name)
    return 0


_ACTIONS = {"list": _list, "download": _download, "verify": _verify, "import": _import, "remove": _remove}
