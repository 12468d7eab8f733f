"""The child process that holds one synthesiser, so that a crash or a hang there costs nothing but the voice.

It reads a JSON request a line, and answers each with a JSON line followed by `size` bytes of a sound file.
"""

import faulthandler
import importlib
import json
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, BinaryIO

from gamemaster.speaking.priority import lower_this_thread

Request = dict[str, Any]
# Takes the text and the pace, and returns the bytes of a sound file.
Speak = Callable[[str, float], bytes]

_replying = threading.Lock()


def _read_requests(urgent: queue.SimpleQueue[Request], ahead: queue.SimpleQueue[Request]) -> None:
    """The pipe closes however the parent ends, and this process ends with it."""
    try:
        with os.fdopen(os.dup(0), "rb") as requests:
            for line in requests:
                request = json.loads(line)
                (ahead if request["ahead"] else urgent).put(request)
    finally:
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
        os._exit(0)


def _answer(request: Request, speak: Speak, replies: BinaryIO) -> None:
    try:
        sound, error = speak(request["text"], request["pace"]), None
    except Exception as fault:
        sound, error = b"", f"{type(fault).__name__}: {fault}"
    with _replying:
        replies.write(json.dumps({"id": request["id"], "size": len(sound), "error": error}).encode() + b"\n" + sound)
        replies.flush()


def _work_ahead(requests: queue.SimpleQueue[Request], speak: Speak, replies: BinaryIO) -> None:
    lower_this_thread()
    while True:
        _answer(requests.get(), speak, replies)


def main(order: Request) -> None:
    # Synthesisers print, so replies get a descriptor of their own.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if order["background"]:
        lower_this_thread()
    urgent: queue.SimpleQueue[Request] = queue.SimpleQueue()
    ahead: queue.SimpleQueue[Request] = queue.SimpleQueue()
    # This watchdog needs no GIL, so it also ends an orphan that is stuck inside a library.
    faulthandler.dump_traceback_later(order["seconds"], exit=True)
    # Before any thread reads the pipe: on Windows a pending read can block the loading of a DLL.
    speak = importlib.import_module(order["module"]).load(order["voice"])
    threading.Thread(target=_read_requests, args=(urgent, ahead), daemon=True).start()
    threading.Thread(target=_work_ahead, args=(ahead, speak, replies), daemon=True).start()
    while True:
        faulthandler.cancel_dump_traceback_later()
        request = urgent.get()  # on the main thread, since pyttsx3 can hang on any other
        faulthandler.dump_traceback_later(request["seconds"], exit=True)
        _answer(request, speak, replies)


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
