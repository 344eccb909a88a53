"""Loads 8-bit weights back into a network, so that training can go on from them."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from scorer.common.errors import ScorerError
from scorer.vision.reading import FOREIGN_KIND, TOWN_KIND

_KERNEL_SIZE = 0.1
"""The root mean square at which the optimiser's steps and its decay balance."""
_VARIANCE_FLOOR = 1e-3
"""Keeps a channel that never varies from being blown up."""


def weights_at(commit: str, name: str) -> bytes:
    """A network's file from this repository's history."""
    command = ["git", "show", f"{commit}:models/weights/{name}.onnx"]
    shown = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, check=False)
    if shown.returncode:
        reason = shown.stderr.decode(errors="replace").strip()
        raise ScorerError("unreadable", f"This clone has no weights at {commit}: {reason}")
    return shown.stdout


def _layers(model: bytes) -> Iterator[tuple[Tensor, Tensor]]:
    """Each layer's weights and biases as floats, in the order in which they run."""
    graph = onnx.load_from_string(model).graph
    stored = {tensor.name: to_array(tensor).astype(np.float32) for tensor in graph.initializer}
    for node in graph.node:
        inputs = [torch.tensor(stored.get(name, 0)) for name in node.input]
        if node.op_type in ("Conv", "Gemm"):
            yield inputs[1], inputs[2]
        elif node.op_type == "QLinearConv":
            yield inputs[3] * inputs[4].view(-1, 1, 1, 1), inputs[8] * inputs[1] * inputs[4]
        elif node.op_type == "QGemm":
            yield (inputs[3] * inputs[4]).T, inputs[6] * inputs[1] * inputs[4]


def _with_new_outputs(name: str, last: Tensor, wanted: int) -> Tensor:
    """The town starts as a copy of the foreign tile, and no colour as the colours' mean."""
    if len(last) == wanted:
        return last
    if name == "castle":
        return torch.cat([last, last.mean(dim=0, keepdim=True)])
    return torch.cat([last[:TOWN_KIND], last[FOREIGN_KIND - 1][None], last[TOWN_KIND:]])


@torch.no_grad()
def warm_start(network: nn.Module, name: str, model: bytes, pictures: Tensor) -> None:
    """Export folded each batch norm into its layer. `pictures` give the statistics to part them."""
    *hidden, outputs = _layers(model)
    *layers, last = (one for one in network.modules() if isinstance(one, nn.Conv2d | nn.Linear))
    norms = [one for one in network.modules() if isinstance(one, nn.BatchNorm1d | nn.BatchNorm2d)]
    folded = {}
    for layer, norm, (weights, biases) in zip(layers, norms, hidden, strict=True):
        gains = weights.flatten(1).square().mean(dim=1).sqrt().clip(1e-8) / _KERNEL_SIZE
        layer.weight.copy_(weights / gains.view(-1, *[1] * (weights.ndim - 1)))
        folded[norm] = gains, biases
    for parameter, values in zip((last.weight, last.bias), outputs, strict=True):
        parameter.copy_(_with_new_outputs(name, values, len(parameter)))

    def unfold(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        values, (gains, biases) = inputs[0].transpose(0, 1).flatten(1), folded[norm]
        norm.running_mean.copy_(values.mean(dim=1))
        norm.running_var.copy_(values.var(dim=1).clip(_VARIANCE_FLOOR))
        norm.weight.copy_(gains * (norm.running_var + norm.eps).sqrt())
        norm.bias.copy_(biases + gains * norm.running_mean)

    hooks = [norm.register_forward_pre_hook(unfold) for norm in norms]
    network.eval()(pictures)
    network.train()
    for hook in hooks:
        hook.remove()
