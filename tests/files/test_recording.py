import random
import tracemalloc

import av
import numpy as np
import pytest
import soundfile

from gamemaster.audio.recording import BLOCK, Recording
from gamemaster.audio.samples import RATE
from gamemaster.messages import UserError

PITCH, LEVEL = 440, 0.4


def tone(rate, channels, seconds=1):
    wave = LEVEL * np.sin(2 * np.pi * PITCH * np.arange(rate * seconds) / rate)
    return np.repeat(wave[:, None], channels, axis=1).astype(np.float32)


def encode(path, codec, rate, layout):
    with path.open("wb") as file, av.open(file, "w") as container:
        stream = container.add_stream(codec, rate=rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(
            tone(rate, av.AudioLayout(layout).nb_channels).reshape(1, -1), format="flt", layout=layout
        )
        frame.sample_rate, frame.pts = rate, 0
        container.mux(stream.encode(frame) + stream.encode(None))


def assert_is_the_tone(samples, seconds=1):
    assert samples.dtype == np.float32
    assert len(samples) / RATE == pytest.approx(seconds, abs=0.15)
    middle = samples[-3 * RATE // 4 : -RATE // 4]
    assert np.abs(np.fft.rfft(middle)).argmax() * 2 == PITCH
    assert middle.std() == pytest.approx(LEVEL / np.sqrt(2), rel=0.1)


@pytest.mark.parametrize(
    ("suffix", "codec", "rate", "layout"),
    [
        ("m4a", "aac", 44_100, "stereo"),
        ("aac", "aac", 48_000, "mono"),
        ("mp3", "libmp3lame", 22_050, "stereo"),
        ("opus", "libopus", 48_000, "stereo"),
        ("webm", "libopus", 48_000, "mono"),
        ("flac", "flac", 96_000, "5.1"),
    ],
)
def test_phone_formats(tmp_path, suffix, codec, rate, layout):
    path = tmp_path / f"녹음 запись.{suffix}"
    encode(path, codec, rate, layout)
    assert_is_the_tone(Recording(path).samples())


@pytest.mark.parametrize(
    ("kind", "subtype", "rate", "channels"),
    [
        ("WAV", "PCM_U8", 8_000, 1),
        ("WAV", "PCM_16", 11_025, 2),
        ("WAV", "PCM_24", 192_000, 3),
        ("WAV", "FLOAT", 44_100, 10),
        ("WAV", "ULAW", 8_000, 1),
        ("OGG", "VORBIS", 32_000, 2),
        ("AIFF", "PCM_16", 22_050, 1),
    ],
)
def test_any_rate_and_channels_whatever_the_name(tmp_path, kind, subtype, rate, channels):
    path = tmp_path / "recording"
    soundfile.write(path, tone(rate, channels), rate, subtype, format=kind)
    assert_is_the_tone(Recording(path).samples())


def test_a_title_in_a_legacy_code_page(tmp_path):
    path = tmp_path / "titled.wav"
    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        file.title = "TITLE"
        file.write(tone(RATE, 1))
    path.write_bytes(path.read_bytes().replace(b"TITLE", "битва".encode("cp1251")))
    assert_is_the_tone(Recording(path).samples())


def test_a_rate_that_changes_on_the_way(tmp_path):
    encode(tmp_path / "a.aac", "aac", 44_100, "stereo")
    encode(tmp_path / "b.aac", "aac", 24_000, "mono")
    (tmp_path / "both.aac").write_bytes((tmp_path / "a.aac").read_bytes() + (tmp_path / "b.aac").read_bytes())
    assert_is_the_tone(Recording(tmp_path / "both.aac").samples(), seconds=2)


def test_a_long_recording_is_streamed(tmp_path):
    path = tmp_path / "long.wav"
    soundfile.write(path, np.zeros(120 * RATE, np.int16), RATE)
    recording = Recording(path)
    tracemalloc.start()
    sizes = [len(block) for block in recording.blocks()]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (sum(sizes), max(sizes)) == (120 * RATE, BLOCK)
    assert peak < path.stat().st_size / 2


def test_bad_files_are_refused_on_opening(tmp_path):
    soundfile.write(tmp_path / "real.wav", tone(RATE, 1), RATE)
    soundfile.write(tmp_path / "hollow.wav", np.zeros(0), RATE)
    (tmp_path / "empty.wav").touch()
    (tmp_path / "words.mp3").write_text("not a sound\n" * 50)
    (tmp_path / "playlist.wav").write_text("ffconcat version 1.0\nfile real.wav\n")
    expected = {
        "absent.wav": "missing",
        ".": "folder",
        "hollow.wav": "no_sound",
        "empty.wav": "no_sound",
        "words.mp3": "broken_sound",
        "playlist.wav": "broken_sound",
    }
    for name, key in expected.items():
        with pytest.raises(UserError) as caught:
            Recording(tmp_path / name)
        assert caught.value.key == f"files.{key}", name


@pytest.mark.parametrize(("suffix", "codec"), [("m4a", "aac"), ("opus", "libopus"), ("wav", "pcm_f32le")])
def test_fuzz_gives_sound_or_a_clear_error(tmp_path, capfd, suffix, codec):
    path = tmp_path / f"clip.{suffix}"
    encode(path, codec, 16_000, "mono")
    whole, chance, refused = path.read_bytes(), random.Random(3), 0
    for _ in range(25):
        data = bytearray(whole[: chance.choice([len(whole), chance.randrange(len(whole))])])
        at = chance.randrange(chance.choice([40, len(whole)]))
        data[at : at + 8] = chance.randbytes(8)
        path.write_bytes(data)
        try:
            assert all(np.abs(block).max() <= 1 for block in Recording(path).blocks())
        except UserError:
            refused += 1
    assert 0 < refused < 25
    assert capfd.readouterr().err == ""
