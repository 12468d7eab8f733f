import threading
from dataclasses import replace

import pytest

from gamemaster.models import catalogue
from tests.models.publisher import Publisher, listed, vosk_zip


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMEMASTER_CACHE", str(tmp_path / "кэш 캐시"))


@pytest.fixture
def publisher(empty_cache, monkeypatch):
    """Stands in for both publishers, with small files for vosk-ko and a voice called piper-test."""
    server = Publisher()
    server.files = {"ko.zip": vosk_zip(), "test.onnx": vosk_zip(seed=1)}
    archive, voice = (listed(*each) for each in server.files.items())
    models = catalogue.models() | {
        "vosk-ko": replace(catalogue.find("vosk-ko"), files=(replace(archive, confirmed=False),)),
        "piper-test": replace(catalogue.find("piper-en_US-john-medium"), name="piper-test", files=(voice,)),
    }
    monkeypatch.setattr(catalogue, "models", lambda: models)
    monkeypatch.setenv("GAMEMASTER_VOSK_ENDPOINT", server.url)
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.release.set()
    server.shutdown()
    server.server_close()


class Told(list):
    """Collects the keys of messages, after checking that each can be worded in every language."""

    def __call__(self, message):
        assert all(message.text(lang) for lang in ("en", "ko", "ru"))
        self.append(message.key.removeprefix("models."))


@pytest.fixture
def told():
    return Told()
