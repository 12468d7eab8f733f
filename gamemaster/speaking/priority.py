"""Keeps work done ahead of time out of the recogniser's way."""

import contextlib
import ctypes
import os
import sys
import threading

_WINDOWS_LOWEST = -2
_DARWIN_THREAD, _DARWIN_BACKGROUND = 3, 0x1000


def lower_this_thread() -> None:
    """For good. On Linux the threads and programs that it starts inherit it."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            kernel = ctypes.windll.kernel32
            kernel.GetCurrentThread.restype = ctypes.c_void_p
            kernel.SetThreadPriority(ctypes.c_void_p(kernel.GetCurrentThread()), _WINDOWS_LOWEST)
        elif sys.platform == "darwin":
            os.setpriority(_DARWIN_THREAD, 0, _DARWIN_BACKGROUND)
        else:
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)
