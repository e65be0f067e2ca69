"""Hearing without a provider: Whisper on this machine, where the `whisper` extra is installed."""

import io
import threading
from functools import cache
from typing import Any

from kitchen.data import LANGUAGES
from kitchen.importers import words
from kitchen.importers.limits import MOST_AUDIO_MINUTES
from kitchen.value import Refusal

_RATE = 16_000
# By its first bytes, since FFmpeg would also take a playlist and fetch what it names.
_FORMATS = "ogg,mp3,wav,flac,aac,mov,mp4,m4a,matroska,webm"
_CLEARLY_ANOTHER = 4  # times as likely as the person's own language
_one_at_a_time = threading.Lock()


def transcribe(recording: bytes, model_name: str, language: str) -> str:
    """Blocks. The model is a size such as "small", fetched on first use, or a folder."""
    with _one_at_a_time:
        model, sound = _model(model_name), _sound(recording)
        likely = dict(model.detect_language(sound)[2]) if model.model.is_multilingual else {"en": 1}
        spoken = max(LANGUAGES, key=lambda it: likely.get(it, 0) * (_CLEARLY_ANOTHER if it == language else 1))
        # Without the filter, Whisper hears words in silence.
        segments, _ = model.transcribe(
            sound,
            language=spoken,
            initial_prompt=words.of(spoken)["spoken_before"],
            vad_filter=True,
            temperature=0,
            condition_on_previous_text=False,
        )
        return " ".join(segment.text.strip() for segment in segments)


@cache
def _model(name: str) -> Any:
    try:
        from faster_whisper import WhisperModel
    except ImportError:
        raise Refusal("importing.whisper_missing") from None
    try:
        return WhisperModel(name, device="cpu", compute_type="int8")
    except (OSError, ValueError, RuntimeError):
        raise Refusal("importing.whisper_failed") from None


def _sound(recording: bytes) -> Any:
    """Decoded here and not by the library, to stop at the limit whatever length the file claims."""
    import av
    import numpy

    resampler, pieces, samples = av.AudioResampler(format="flt", layout="mono", rate=_RATE), [], 0
    try:
        with av.open(io.BytesIO(recording), "r", container_options={"format_whitelist": _FORMATS}) as container:
            for frame in container.decode(audio=0):
                pieces += [piece.to_ndarray()[0] for piece in resampler.resample(frame)]
                if (samples := samples + frame.samples) > MOST_AUDIO_MINUTES * 60 * frame.sample_rate:
                    raise Refusal("file.too_long", most=MOST_AUDIO_MINUTES)
        return numpy.concatenate(pieces)
    except (av.FFmpegError, IndexError, ValueError):
        raise Refusal("file.bad_recording") from None
