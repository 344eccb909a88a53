"""The networks. Each takes uint8 pictures, batch x height x width x channels."""

import torch
from torch import Tensor, nn

from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.vision.read.classify import OUTPUTS
from scorer.vision.read.overview import PLACE_PIXELS, Fact
from scorer.vision.read.partners import ELSEWHERE
from scorer.vision.read.survey import SURVEY_OUTPUTS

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
        return self.outputs(features)


def _decision(features: int, hidden: int, outputs: int) -> list[nn.Module]:
    return [
        nn.Flatten(),
        nn.Linear(features, hidden, bias=False),
        nn.BatchNorm1d(hidden),
        nn.ReLU(inplace=True),
        nn.Linear(hidden, outputs),
    ]


class Classifier(nn.Module):
    """For a square's crop: its kind, its obstacles, the side of its other half, and which half."""

    outputs = OUTPUTS

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _conv(3, 24, 2, 4),
            _conv(24, 48, 2),
            _Residual(48),
            _conv(48, 96, 2),
            _Residual(96),
            _conv(96, 96, 2),
            *_decision(96 * 9, 224, self.outputs),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(_exposed(crops))


class PartnerClassifier(Classifier):
    """For a close crop: which half it is, if its other half lies on the right."""

    outputs = ELSEWHERE + 1


class Surveyor(nn.Module):
    """For each place of an overview: whose square it holds, what hides it, what the group is."""

    def __init__(self) -> None:
        super().__init__()
        self.eyes = nn.Sequential(_conv(4, 16, 2, 4), _conv(16, 32, 2), _conv(32, 56, 3))
        self.facts = _conv(len(Fact) + 1, 56)
        self.layers = nn.Sequential(
            *(_Residual(56, dilation) for dilation in (1, 2, 3, 2)),
            nn.Conv2d(56, SURVEY_OUTPUTS, 1),
        )

    def forward(self, overviews: Tensor) -> Tensor:
        values = overviews.permute(0, 3, 1, 2).float()
        pictures = nn.functional.pixel_shuffle(values[:, : -len(Fact)], PLACE_PIXELS)
        # In logarithms, a shadow is the same step on the table as on the tiles.
        seen = self.eyes(torch.log((pictures + 12) / 100))
        likeness = nn.functional.avg_pool2d(pictures[:, 3:], PLACE_PIXELS)
        facts = torch.cat([values[:, -len(Fact) :], likeness], dim=1)
        return self.layers(seen + self.facts(facts / 64 - 1))


class CastleClassifier(nn.Module):
    """For a castle's crop: the logits of each colour, and then of having none of them."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _conv(3, 16, 2, 4),
            _conv(16, 32, 2),
            _Residual(32),
            _conv(32, 48, 2),
            _Residual(48),
            # A roof may lie anywhere in the crop, and says the same wherever it lies.
            nn.AdaptiveMaxPool2d(1),
            *_decision(48, 48, len(CASTLE_COLOURS) + 1),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(_exposed(crops))
