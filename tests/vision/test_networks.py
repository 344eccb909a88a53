import builtins
import platform
import sys
from unittest.mock import Mock

import pytest

from scorer import ScorerError
from scorer.vision.backends.networks import load_onnxruntime


def test_the_telemetry_is_switched_off_by_a_call_too(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", Mock())
    load_onnxruntime().disable_telemetry_events.assert_called_once()


def test_windows_is_told_which_runtime_it_lacks(monkeypatch):
    with pytest.raises(ScorerError, match="Visual C"), monkeypatch.context() as patch:
        patch.setattr(platform, "system", lambda: "Windows")
        patch.setattr(builtins, "__import__", Mock(side_effect=ImportError("DLL load failed")))
        load_onnxruntime()
