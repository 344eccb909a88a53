"""Starts a network from its 8-bit file, so that training goes on from what it has learned."""

from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import from_array, to_array
from torch import Tensor, nn

_FILTER_SIZE = 0.15
"""The root mean square of a filter's weights. Larger filters are changed more slowly."""


def _convolutions(file: Path) -> Iterator[tuple[Tensor, Tensor]]:
    """The weights and biases of each, with its normalisation folded in."""
    graph = onnx.load(file).graph
    stored = {one.name: torch.tensor(to_array(one).astype("f4")) for one in graph.initializer}
    for node in graph.node:
        inputs = [stored[name] for name in node.input if name in stored]
        if node.op_type == "QLinearConv":
            input_scale, _, weights, scales, *_, biases = inputs
            yield weights * scales.view(-1, 1, 1, 1), biases * scales * input_scale
        elif node.op_type == "Conv":
            yield inputs[0], inputs[1]


@torch.no_grad()
def start_from(file: Path, network: nn.Module, pictures: Tensor) -> None:
    """Each normalisation is set to change nothing for pictures like these."""
    layers = [one for one in network.modules() if isinstance(one, nn.Conv2d)]
    norms = [one for one in network.modules() if isinstance(one, nn.BatchNorm2d)]
    *hidden, (weights, biases) = _convolutions(file)
    layers[-1].load_state_dict({"weight": weights, "bias": biases})
    folded = {}
    for layer, norm, (weights, biases) in zip(layers[:-1], norms, hidden, strict=True):
        scales = weights.square().mean(dim=(1, 2, 3)).sqrt().clip(1e-8) / _FILTER_SIZE
        layer.weight.copy_(weights / scales.view(-1, 1, 1, 1))
        folded[norm] = scales, biases

    def unfold(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        (scales, biases), (variance, mean) = folded[norm], torch.var_mean(inputs[0], (0, 2, 3))
        state = {"running_mean": mean, "running_var": variance}
        state |= {"weight": scales * (variance + norm.eps).sqrt(), "bias": scales * mean + biases}
        norm.load_state_dict(state, strict=False)

    hooks = [norm.register_forward_pre_hook(unfold) for norm in norms]
    network.eval()(pictures)
    network.train()
    for hook in hooks:
        hook.remove()


def go_back_halfway(start: Path, trained: Path) -> None:
    """Averages a trained network's weights, before they are quantised, with those it started from.

    Cloths teach the detector to pass over plain squares. The mean keeps most of both skills.
    """
    model = onnx.load(trained)
    stored = {one.name: one for one in model.graph.initializer}
    layers = (node for node in model.graph.node if node.op_type == "Conv")
    for layer, earlier in zip(layers, _convolutions(start), strict=True):
        for name, before in zip(layer.input[1:], earlier, strict=True):
            stored[name].CopyFrom(from_array((to_array(stored[name]) + before.numpy()) / 2, name))
    onnx.save(model, trained)
