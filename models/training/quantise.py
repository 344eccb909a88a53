"""Turns a trained network into the 8-bit one that ships: a quarter of the size, and faster."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import scorer.vision.backends.networks  # noqa: F401  Turns the telemetry off before onnxruntime loads.
from scorer.vision.reading import Pixels


class _Examples:
    def __init__(self, batches: Iterable[Pixels]) -> None:
        self._batches = iter(batches)

    def get_next(self) -> dict[str, Pixels] | None:
        batch = next(self._batches, None)
        return None if batch is None else {"pictures": batch}


def quantise(trained: Path, shipped: Path, batches: Iterable[Pixels]) -> None:
    """`batches` are training pictures, which set each layer's range."""
    import onnx
    from onnxruntime import quantization

    graph = onnx.load(trained).graph
    layers = [node.name for node in graph.node if node.op_type in ("Conv", "Gemm")]
    with TemporaryDirectory() as folder:
        prepared = Path(folder) / "prepared.onnx"
        quantization.quant_pre_process(trained, prepared, skip_symbolic_shape=True)
        quantization.quantize_static(
            prepared,
            shipped,
            _Examples(batches),
            quant_format=quantization.QuantFormat.QOperator,
            op_types_to_quantize=["Conv", "Add", "Relu", "Gemm", "Resize"],
            # The outputs have ranges too different to share 8 bits, and so does the exposure.
            nodes_to_exclude=[layers[-1], "/Add"],
            per_channel=True,
            # With all 8 bits of a weight, processors without VNNI overflow and answer differently.
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8,
            calibrate_method=quantization.CalibrationMethod.Percentile,
            extra_options={"CalibPercentile": 99.995},
        )
