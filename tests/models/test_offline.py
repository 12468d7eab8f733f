"""Watches a game's system calls, since a native library's sockets are invisible from Python."""

import json
import os
import subprocess
import sys

import pytest

from gamemaster import demo, folders
from gamemaster.models import store


@pytest.mark.skipif(sys.platform != "linux", reason="strace is Linux's")
def test_play_with_its_models_in_place_opens_no_connection(vosk_ko, tmp_path):
    store.fetch("whisper-base", lambda message: None)
    script = demo.script("skirmish", "ko")
    environment = os.environ | {
        "GAMEMASTER_CACHE": str(folders.cache()),
        "HOME": str(tmp_path),
        "XDG_CACHE_HOME": str(tmp_path),
    }
    # ONNX Runtime keeps quiet on build machines, and inherits the switch from any process that has imported gamemaster.
    for name in ("ORT_DISABLE_TELEMETRY", "CI", "GITHUB_ACTIONS", "HF_HUB_OFFLINE"):
        environment.pop(name, None)
    # Every connection is made to fail, so that a fault found here sends nothing.
    watch = ["strace", "--follow-forks", "--seccomp-bpf", "--output", tmp_path / "calls"]
    watch += ["--trace=bind,connect,sendto,sendmsg,sendmmsg", "--inject=connect:error=ENETUNREACH"]
    play = [sys.executable, "-m", "gamemaster", "play", "--lang", "ko", *script.arguments, "--model", vosk_ko, "--json"]
    play += ["--audio", script.clips[0], "--speak-to", tmp_path / "said.wav", "--screen", "--port", "0"]

    done = subprocess.run(watch + play, env=environment, capture_output=True, encoding="utf-8", timeout=600)

    assert done.returncode == 0, done.stderr
    assert "shot" in {json.loads(line)["event"] for line in done.stdout.splitlines()}, "no shot was heard"
    calls = [line for line in (tmp_path / "calls").read_text().splitlines() if "AF_INET" in line]
    assert any("bind(" in call and '"127.0.0.1"' in call for call in calls), "the table screen's socket was not seen"
    assert [call for call in calls if "bind(" not in call] == []
    assert list(tmp_path.rglob(".onnxruntime")) == [], "telemetry is being queued for a later start to send"
