"""Runs the trained networks, with onnxruntime unless a host brings its own runner."""

import os
import platform
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from scorer.common.errors import ScorerError
from scorer.vision.reading import Floats, Pixels

# The telemetry writes a device id and queues events, unless it is off before the import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# These networks are too small to keep more threads busy.
_threads = min(os.cpu_count() or 1, 2)


def use_threads(count: int) -> None:
    """Limit the threads that reading takes, as a batch's worker processes do."""
    import cv2

    global _threads
    _threads = count
    cv2.setNumThreads(count)
    _session.cache_clear()


def load_onnxruntime() -> Any:
    """Import onnxruntime with its telemetry off, or say what it lacks."""
    try:
        import onnxruntime
    except ImportError as error:
        if platform.system() != "Windows" or isinstance(error, ModuleNotFoundError):
            raise
        message = (
            "Photos cannot be read until the Microsoft Visual C++ runtime is installed. "
            "Get it from https://aka.ms/vs/17/release/vc_redist.x64.exe and try again."
        )
        raise ScorerError("unreadable", message) from error
    onnxruntime.disable_telemetry_events()  # Windows ignores the environment variable.
    return onnxruntime


@cache
def _session(name: str) -> Any:
    """Load a network once. Threads may share it."""
    onnxruntime = load_onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = _threads
    options.log_severity_level = 3
    # Every photo has its own sizes, so remembered plans would only pile up.
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.force_spinning_stop", "1")
    model = files("scorer.weights").joinpath(f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _run_with_onnxruntime(name: str, pictures: Pixels) -> Floats:
    return np.asarray(_session(name).run(None, {"pictures": pictures})[0])


_runner: Callable[[str, Pixels], Floats] = _run_with_onnxruntime


def use(runner: Callable[[str, Pixels], Floats]) -> None:
    """Run the networks with this instead of onnxruntime, as the phone does."""
    global _runner
    _runner = runner


def run(name: str, pictures: Pixels) -> Floats:
    return _runner(name, np.ascontiguousarray(pictures))


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def logit(chance: float) -> float:
    return float(np.log(chance / (1 - chance)))
