"""Trains one network on the rendered shards, with checkpoints, and exports it in 8 bits."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.training.networks import Detector
from models.training.quantise import quantise
from models.training.tasks import CastleTask, ClassifierTask, DetectorTask, FinishingTask, GapTask
from models.training.warm_start import warm_start, weights_at

Task = CastleTask | ClassifierTask | DetectorTask | GapTask
TASKS: dict[str, type[Task]] = {
    "detector": DetectorTask,
    "classifier": ClassifierTask,
    "castle": CastleTask,
    "gaps": GapTask,
}
_WARM_START_RATES = {"detector": 0.2, "classifier": 0.35, "castle": 0.35}
"""Shares of the rate for training from nothing. More would undo what a short run cannot relearn."""
_FINISHING_FROM = 0.4
"""The share of the classifier's steps after which it turns to `FinishingTask`."""
_WARM_UP_STEPS, _CHECKPOINT_STEPS = 100, 500
_CALIBRATION_BATCHES = 5
# Half precision is only faster where the processor has it.
_HALF_PRECISION = torch.cpu._is_avx512_bf16_supported()


def _learning_rate(step: int, steps: int) -> float:
    """A share of the peak: a short warm-up, a plateau, then a straight line down."""
    return min(step / _WARM_UP_STEPS + 0.02, 1, (1 - step / steps) / 0.85)


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    hidden = [p for p in network.parameters() if p.ndim > 1][1:-1]
    others = [p for p in network.parameters() if not any(p is weight for weight in hidden)]
    return [
        _Muon(hidden, 0.004, 0.1),
        torch.optim.AdamW(others, 0.003, weight_decay=0.001, fused=True),
    ]


class _Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised steps. PyTorch's own Muon refuses convolution kernels."""

    def __init__(self, weights: list[nn.Parameter], rate: float, decay: float) -> None:
        super().__init__(weights, {"lr": rate, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        group = self.param_groups[0]
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.05)
            step = weight.grad.lerp(momentum, 0.95).reshape(len(weight), -1)
            step = step.bfloat16() if _HALF_PRECISION else step
            step = step / (step.norm() + 1e-7)
            for _ in range(5):
                gram = step @ step.T
                step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
            weight.mul_(1 - group["lr"] * group["decay"])
            weight.add_(step.view(weight.shape), alpha=-group["lr"] * 0.2 * max(step.shape) ** 0.5)


def _forward(network: nn.Module, pictures: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16, enabled=_HALF_PRECISION):
        return network(pictures)


def _held_out_losses(network: nn.Module, task: Task) -> str:
    rng, totals, batches = np.random.default_rng(0), defaultdict[str, float](float), 12
    network.eval()
    with torch.no_grad():
        for _ in range(batches):
            pictures, targets = task.batch(rng)
            for name, loss in task.losses(_forward(network, pictures), targets).items():
                totals[name] += float(loss) / batches
    network.train()
    return " ".join(f"{name} {loss:.4f}" for name, loss in totals.items())


def _export(network: nn.Module, example: Tensor, path: Path) -> None:
    free = {0: "batch", 1: "height", 2: "width"} if isinstance(network, Detector) else {0: "batch"}
    with warnings.catch_warnings():
        # The newer exporter writes the source's paths into the file.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network.eval(),
            (example,),
            path,
            input_names=["pictures"],
            output_names=["outputs"],
            dynamic_axes={"pictures": free},
            opset_version=17,
            dynamo=False,
        )
    network.train()


def _examples(task: Task, seed: int) -> Iterator[Tensor]:
    """Training pictures from which to take each layer's statistics."""
    rng = np.random.default_rng([seed, 0, 1])
    return (task.batch(rng)[0] for _ in range(_CALIBRATION_BATCHES))


def train(name: str, work: Path, weights: Path, steps: int, seed: int, start: str | None) -> None:
    """Goes on from the checkpoint in `work`, or else from the weights of the commit `start`."""
    # The network for gaps is small enough to learn from nothing every time.
    start = start if name in _WARM_START_RATES else None
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    task = TASKS[name](work / "train")
    held_out = TASKS[name](work / "held-out")
    network = task.network().to(memory_format=torch.channels_last)
    optimisers = _optimisers(network)
    parts = [network, *optimisers]
    checkpoint, done, recent = work / f"{name}.pt", 0, []
    if checkpoint.exists():
        done, states = torch.load(checkpoint, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    elif start:
        examples = torch.cat(list(_examples(task, seed)))
        warm_start(network, name, weights_at(start, name), examples)
        print(f"{name} at the start, held out: {_held_out_losses(network, held_out)}", flush=True)
    peak = _WARM_START_RATES[name] if start else 1
    finishing = FinishingTask(work / "train") if name == "classifier" else task
    example = next(_examples(task, seed))[:2]
    for step in range(done, steps):
        source = finishing if step >= round(_FINISHING_FROM * steps) else task
        pictures, targets = source.batch(np.random.default_rng([seed, step]))
        loss = torch.stack(list(task.losses(_forward(network, pictures), targets).values())).sum()
        network.zero_grad()
        loss.backward()
        recent.append(loss.item())
        rate = peak * _learning_rate(step, steps)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * rate
            optimiser.step()
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == steps:
            torch.save((step + 1, [part.state_dict() for part in parts]), work / f"{name}.part")
            (work / f"{name}.part").replace(checkpoint)
            _export(network, example, work / f"{name}.onnx")
            report = f"loss {np.mean(recent):.4f}; held out: {_held_out_losses(network, held_out)}"
            print(f"{name} {step + 1}/{steps}: {report}", flush=True)
            recent.clear()
    _export(network, example, work / f"{name}.onnx")
    batches = (pictures.numpy() for pictures in _examples(task, seed))
    quantise(work / f"{name}.onnx", weights / f"{name}.onnx", batches)
