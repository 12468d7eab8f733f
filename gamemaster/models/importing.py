"""Installs a model that was brought by hand, for a laptop that cannot reach the publisher."""

import re
import shutil
from pathlib import Path

from gamemaster.messages import Message, Notify, UserError
from gamemaster.models import archive, catalogue, conversion, layout, manifest, shelf, store
from gamemaster.models.catalogue import Model
from gamemaster.textfiles import cannot_open


def import_model(path: Path, name: str | None, notify: Notify) -> str:
    """Takes a zip archive, a model's folder, or its .safetensors or .onnx file. Returns the model's name."""
    try:
        path.stat()
    except OSError as error:
        raise cannot_open(path, error) from None
    if path.suffix == ".safetensors":
        path = path.parent
    model = catalogue.find(name) if name else _guess(path)
    with shelf.writing(model.name, notify) as draft:
        draft.mkdir()
        prepare = _copy_voice if model.is_voice else _copy_recogniser
        prepare(model, path, draft / "model", notify)
        shelf.land(model.name, draft / "model")
        store.forget_attempts(model.name)
    return model.name


def _guess(path: Path) -> Model:
    """By the publisher's file name, which browsers keep but for a suffix such as ` (1)`."""
    label = path.resolve().name.casefold()
    for model in catalogue.models().values():
        if model.kind == "vosk":
            known = bool(re.match(rf"vosk[-_](model[-_])?(small[-_])?{model.lang}(?![a-z])", label))
        else:
            known = model.name.removeprefix("piper-").casefold() in label
        if known:
            return model
    raise UserError("models.which", path=path, choices=", ".join(catalogue.models()))


def _copy_voice(model: Model, path: Path, target: Path, notify: Notify) -> None:
    source = path if path.is_dir() else path.parent
    for file in model.files:
        # A browser saves the publisher's subfolders flat.
        found = [path for path in (source / file.name, source / Path(file.name).name) if path.is_file()]
        if not found:
            raise UserError("models.incomplete", path=source, file=file.name)
        if not (manifest.matches if file.confirmed else manifest.has_size)(found[0], file):
            raise UserError("models.not_that_model", path=found[0], name=model.name)
        _copy(found[0], target / file.name)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _copy_recogniser(model: Model, path: Path, target: Path, notify: Notify) -> None:
    if path.is_dir():
        kind, source = layout.locate(path)
    else:
        archive.unpack(path, target.with_name("unpacked"))
        try:
            kind, source = layout.locate(target.with_name("unpacked"))
        except UserError:
            raise UserError("models.not_that_model", path=path, name=model.name) from None
    if (kind == "vosk") != (model.kind == "vosk"):
        raise UserError("models.not_that_model", path=path, name=model.name)
    if kind == "safetensors":
        notify(Message("models.converting", name=model.name))
        conversion.convert(source, target)
        return
    # File by file, so that a read-only source does not make a copy that cannot be removed.
    for file in sorted(source.rglob("*")):
        if file.is_file():
            _copy(file, target / file.relative_to(source))
