"""A synthesiser that hums, and misbehaves on request. It runs in the real worker process."""

import ctypes
import io
import math
import os
import struct
import subprocess
import sys
import wave


def _hum(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        tone = b"".join(struct.pack("<h", round(2000 * math.sin(n / 4))) for n in range(round(8000 * seconds)))
        sound.writeframes(bytes(8000) + tone + bytes(8000))
    return file.getvalue()


def load(fault):
    def speak(text, pace):
        print("Audio saved to somewhere", flush=True)
        if text == "priority":
            return _hum(0.1 + os.getpriority(os.PRIO_PROCESS, 0) / 20)
        if "odd" in text:
            if fault == "hang":
                subprocess.run([sys.executable, "-c", "import time; time.sleep(600)"])
            if fault == "freeze":
                ctypes.PyDLL(None).sleep(600)  # holds the GIL, as a stuck library would
            if fault == "crash":
                os._exit(1)
            if fault == "error":
                raise RuntimeError("cannot say that")
            if fault in ("garbage", "silence", "spelling"):
                return {"garbage": b"not sound", "silence": _hum(0), "spelling": _hum(9)}[fault]
        return _hum(0.4 / pace)

    return speak
