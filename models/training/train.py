"""Trains one network on the traced examples, with checkpoints, and exports it in 8 bits."""

import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.pictures.assets import load_assets
from models.training.networks import Detector, Surveyor
from models.training.quantise import quantise
from models.training.starting import go_back_halfway, start_from
from models.training.tasks.classifying import CastleTask, ClassifierTask
from models.training.tasks.detecting import DetectorTask
from models.training.tasks.partnering import PartnerTask
from models.training.tasks.surveying import SurveyTask
from models.training.tasks.task import Task
from scorer.vision.backends.networks import use_threads

TASKS: dict[str, type[Task]] = {
    "detector": DetectorTask,
    "classifier": ClassifierTask,
    "partner": PartnerTask,
    "castle": CastleTask,
    "survey": SurveyTask,
}
_WARM_UP_STEPS, _CHECKPOINT_STEPS = 100, 1000
_CALIBRATION_BATCHES, _HELD_OUT_BATCHES = 8, 16
_GOING_ON_PACE = 0.3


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
            step = step / (step.norm() + 1e-7)
            for _ in range(5):
                gram = step @ step.T
                step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
            weight.mul_(1 - group["lr"] * group["decay"])
            weight.add_(step.view(weight.shape), alpha=-group["lr"] * 0.2 * max(step.shape) ** 0.5)


def _held_out_losses(network: nn.Module, task: Task, batches: list[tuple[Tensor, Tensor]]) -> str:
    totals = defaultdict[str, float](float)
    network.eval()
    with torch.no_grad():
        for pictures, targets in batches:
            for name, loss in task.losses(network(pictures), targets).items():
                totals[name] += float(loss) / len(batches)
    network.train()
    return " ".join(f"{name} {loss:.4f}" for name, loss in totals.items())


def _export(network: nn.Module, example: Tensor, path: Path) -> None:
    takes_any_size = isinstance(network, Detector | Surveyor)
    free = {0: "batch", 1: "height", 2: "width"} if takes_any_size else {0: "batch"}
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


def train(name: str, data: Path, work: Path, weights: Path, steps: int) -> None:
    """Goes on from the checkpoint in `work`, if there is one."""
    torch.set_num_threads(1)
    use_threads(1)
    torch.manual_seed(0)
    network = TASKS[name].network().to(memory_format=torch.channels_last)
    optimisers = _optimisers(network)
    parts = [network, *optimisers]
    checkpoint, done, recent = work / f"{name}.pt", 0, []
    if checkpoint.exists():
        done, states = torch.load(checkpoint, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    assets = load_assets(data)
    held_out = TASKS[name](work / "held-out", assets, np.random.default_rng(0))
    unseen = [held_out.batch() for _ in range(_HELD_OUT_BATCHES)]
    task = TASKS[name](work / "train", assets, np.random.default_rng(done))
    pace = _GOING_ON_PACE if task.goes_on_from_weights else 1
    if task.goes_on_from_weights and not done:
        start_from(weights / f"{name}.onnx", network, torch.cat([one for one, _ in unseen[:4]]))
        print(f"{name} starts with held out: {_held_out_losses(network, task, unseen)}", flush=True)
    for step in range(done, steps):
        pictures, targets = task.batch()
        loss = torch.stack(list(task.losses(network(pictures), targets).values())).sum()
        network.zero_grad()
        loss.backward()
        recent.append(loss.item())
        for optimiser in optimisers:
            share = pace * _learning_rate(step, steps)
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * share
            optimiser.step()
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == steps:
            torch.save((step + 1, [part.state_dict() for part in parts]), work / f"{name}.part")
            (work / f"{name}.part").replace(checkpoint)
            _export(network, pictures[:2], work / f"{name}.onnx")
            report = (
                f"loss {np.mean(recent):.4f}; held out: {_held_out_losses(network, task, unseen)}"
            )
            print(f"{name} {step + 1}/{steps}: {report}", flush=True)
            recent.clear()
    batches = [task.batch()[0] for _ in range(_CALIBRATION_BATCHES)]
    _export(network, batches[0][:2], work / f"{name}.onnx")
    if task.goes_on_from_weights:
        go_back_halfway(weights / f"{name}.onnx", work / f"{name}.onnx")
    alike = (batch.numpy() for batch in batches if batch.shape == batches[0].shape)
    quantise(work / f"{name}.onnx", weights / f"{name}.onnx", alike)
