"""The networks. Each takes uint8 pictures, batch x height x width x channels."""

import torch
from torch import Tensor, nn

from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.vision.reading import FOREIGN_KIND, Obstacle

TERRAIN_GROUPS = 8
"""The six terrains, the castle, and any other tile, such as a town."""


def _conv(
    inputs: int, outputs: int, stride: int = 1, kernel: int = 3, dilation: int = 1
) -> nn.Module:
    padding = dilation * (kernel - 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _conv(channels, channels, dilation=dilation),
            nn.Conv2d(channels, channels, 3, padding=1, bias=False),
            nn.BatchNorm2d(channels),
        )

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.body(features))


def _exposed(pictures: Tensor) -> Tensor:
    """Divided by the mean brightness, so that a dim picture looks like a bright one."""
    values = pictures.permute(0, 3, 1, 2).float()
    return values / (values.mean(dim=(2, 3), keepdim=True).mean(dim=1, keepdim=True) + 8) - 1


class Detector(nn.Module):
    """For each 8 x 8 pixels: is it a square's middle, the way to the centre, shape and terrain."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _conv(3, 16, 2, 4), _conv(16, 32, 2), _conv(32, 48, 2), _conv(48, 48)
        )
        self.coarse = nn.Sequential(
            _conv(48, 64, 2), _Residual(64), _Residual(64, 2), _conv(64, 48, 1, 1)
        )
        self.head = nn.Sequential(_conv(48, 48), _conv(48, 64, 1, 1))
        self.outputs = nn.Conv2d(64, 8 + TERRAIN_GROUPS, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(_exposed(pictures))
        features = self.head(fine + nn.functional.interpolate(self.coarse(fine), scale_factor=2.0))
        with torch.autocast("cpu", enabled=False):
            return self.outputs(features.float())


def _decision(features: int, hidden: int, outputs: int) -> list[nn.Module]:
    return [
        nn.Flatten(),
        nn.Linear(features, hidden, bias=False),
        nn.BatchNorm1d(hidden),
        nn.ReLU(inplace=True),
        nn.Linear(hidden, outputs),
    ]


class Classifier(nn.Module):
    """For a square's crop: the logits of each kind, and then of each obstacle."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _conv(3, 16, 2, 4),
            _conv(16, 32, 2),
            _Residual(32),
            _conv(32, 80, 2),
            _Residual(80),
            _conv(80, 96, 2),
            *_decision(96 * 9, 160, FOREIGN_KIND + 1 + len(Obstacle)),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(_exposed(crops)).float()


class GapFinder(nn.Module):
    """For each place of a kingdom's overview: the logit that a thing hides it."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _conv(4, 16, 2, 4),
            _conv(16, 24, 2),
            _conv(24, 24),
            _conv(24, 36, 2),
            *(_Residual(36, dilation) for dilation in (1, 2, 3)),
            nn.Conv2d(36, 1, 1),
        )

    def forward(self, overviews: Tensor) -> Tensor:
        # In logarithms, a shadow is the same step on the table as on the tiles.
        return self.layers(torch.log((overviews.permute(0, 3, 1, 2).float() + 12) / 100)).float()


class CastleClassifier(nn.Module):
    """For a castle's crop: the logits of each colour, and then of having none of them."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _conv(3, 16, 2, 4),
            _conv(16, 32, 2),
            _conv(32, 32, 1, 1),
            _conv(32, 48, 2),
            _Residual(48),
            # A roof may lie anywhere in the crop, and says the same wherever it lies.
            nn.AdaptiveMaxPool2d(1),
            *_decision(48, 48, len(CASTLE_COLOURS) + 1),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(_exposed(crops)).float()
