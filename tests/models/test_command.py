"""`gamemaster models`, and the folders that `--model` takes."""

import io
import stat
import zipfile

import pytest

from gamemaster.cli.main import run
from gamemaster.messages import UserError
from gamemaster.models import store
from gamemaster.models.folders import identify
from tests.models.publisher import vosk_zip


@pytest.fixture
def models(publisher, capsys):
    def command(*words, status=0):
        assert run(["models", *map(str, words), "--lang", "en"]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return command


@pytest.fixture
def unzipped(tmp_path):
    zipfile.ZipFile(io.BytesIO(vosk_zip())).extractall(tmp_path / "unzipped")
    return tmp_path / "unzipped" / "vosk-model-small-ko"


def link():
    entry = zipfile.ZipInfo("link")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def test_download_list_verify_repair_and_remove(models):
    assert "installed" not in models()
    models("download", "vosk-ko")
    assert "installed" in next(row for row in models("list").splitlines() if row.startswith("vosk-ko"))
    assert models("verify") == "vosk-ko is intact.\n"

    weights = store.installed("vosk-ko") / "am/final.mdl"
    weights.write_bytes(bytes(weights.stat().st_size))
    assert "am/final.mdl" in models("verify", status=1)
    models("download", "vosk-ko")
    models("verify", "vosk-ko")

    models("remove", "VOSK-KO")
    assert not weights.parent.parent.exists()
    assert "not installed" in models("verify", "vosk-ko", status=1)


def test_one_failure_does_not_stop_the_other_downloads(models, publisher):
    publisher.faults = [500]
    assert "HTTP 500" in models("download", "vosk-ko", "piper-test", status=2)
    assert store.installed("piper-test")


@pytest.mark.parametrize(
    "words", [["remove"], ["remove", ".."], ["import"], ["import", "absent.zip"], ["download", "x"]]
)
def test_bad_requests_get_one_line(models, words):
    assert len(models(*words, status=2).splitlines()) == 1


def test_import_of_an_archive_a_folder_and_a_voice(models, publisher, unzipped, tmp_path):
    (tmp_path / "vosk-model-small-ru-0.22 (1).zip").write_bytes(vosk_zip())
    (tmp_path / "test.onnx").write_bytes(publisher.files["test.onnx"])
    models("import", tmp_path / "vosk-model-small-ru-0.22 (1).zip")
    models("import", unzipped)
    models("import", tmp_path / "test.onnx")
    assert "--as" in models("import", unzipped.parent, status=2)
    assert "does not hold" in models("import", unzipped, "--as", "whisper-base", status=2)
    models("import", unzipped.parent, "--as", "vosk-en")
    assert len(models("verify", "vosk-ko", "vosk-ru", "vosk-en", "piper-test").splitlines()) == 4
    assert (unzipped / "am/final.mdl").exists()
    assert publisher.offsets == []


@pytest.mark.parametrize("entry", ["../escaped", "a/../../escaped", "..\\escaped", "C:escaped", "absolute", link()])
def test_an_archive_cannot_write_outside_or_harm_the_model_in_place(models, tmp_path, entry):
    models("download", "vosk-ko")
    (tmp_path / "vosk-ko.zip").write_bytes(
        vosk_zip(extra=[str(tmp_path / "escaped") if entry == "absolute" else entry])
    )
    assert "outside its folder" in models("import", tmp_path / "vosk-ko.zip", status=2)
    assert list(tmp_path.rglob("*escaped")) == []
    models("verify", "vosk-ko")


def test_cut_and_swollen_archives_are_refused(models, tmp_path):
    path = tmp_path / "vosk-ko.zip"
    path.write_bytes(vosk_zip()[:-100])
    assert "damaged" in models("import", path, status=2)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("zeros", bytes(5_000_000))
    assert "far more" in models("import", path, status=2)


def test_a_vosk_folder_is_found_also_one_folder_down(unzipped, vosk_ko):
    assert identify(unzipped) == identify(unzipped.parent) == ("vosk", unzipped)
    assert identify(vosk_ko.parent) == ("vosk", vosk_ko)


def test_a_ctranslate2_folder_is_used_where_it_is(tmp_path):
    for name in ("model.bin", "config.json", "tokenizer.json", "vocabulary.txt"):
        (tmp_path / name).write_text("{}")
    assert identify(tmp_path) == ("whisper", tmp_path)


def test_folders_without_a_usable_model(unzipped, empty_cache):
    def fault(path):
        with pytest.raises(UserError) as caught:
            identify(path)
        return caught.value.key.removeprefix("models.")

    assert fault(unzipped / "absent") == "no_folder"
    assert fault(unzipped / "am/final.mdl") == "not_a_folder"
    assert fault(unzipped / "conf") == "no_model"
    (unzipped / "graph/Gr.fst").write_bytes(b"")
    assert fault(unzipped) == "incomplete"
    whisper = unzipped.with_name("whisper")
    whisper.mkdir()
    for name in ("model.safetensors", "config.json", "generation_config.json", "tokenizer.json"):
        (whisper / name).write_text("{}")
    assert fault(unzipped.parent) == "several"
    assert fault(whisper) == "not_converted"
