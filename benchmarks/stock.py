"""The baseline: Vosk with a list of sentences, and pyttsx3, each used as its own examples do.

Arguments: the model's folder, then the sentences. It answers by saying what it heard.
"""

import json
import queue
import sys
import time

import pyttsx3
import sounddevice
import vosk

RATE = 16_000
# Vosk's example reads half a second at a time, which would flatter the product.
BLOCK = RATE // 10


def main(folder: str, *sentences: str) -> None:
    vosk.SetLogLevel(-1)
    recogniser = vosk.KaldiRecognizer(vosk.Model(folder), RATE, json.dumps([*sentences, "<UNK>"], ensure_ascii=False))
    engine = pyttsx3.init()
    engine.setProperty("voice", next(voice.id for voice in engine.getProperty("voices") if voice.name == "Korean"))
    finished: queue.SimpleQueue[None] = queue.SimpleQueue()
    engine.connect("finished-utterance", lambda **_: finished.put(None))
    blocks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    with sounddevice.RawInputStream(
        RATE, BLOCK, channels=1, dtype="int16", callback=lambda block, *_: blocks.put(bytes(block))
    ):
        print(json.dumps({"event": "listening"}), flush=True)
        while True:
            if recogniser.AcceptWaveform(blocks.get()) and (text := json.loads(recogniser.Result())["text"]):
                print(json.dumps({"event": "shot"}), flush=True)
                engine.say(text)
                engine.runAndWait()
                # Or it would answer itself. With espeak, runAndWait may return while the answer still sounds.
                finished.get()
                time.sleep(0.3)
                while not blocks.empty():
                    blocks.get()


if __name__ == "__main__":
    main(*sys.argv[1:])
