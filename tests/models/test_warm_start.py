from importlib.resources import files

import numpy as np
import pytest
from PIL import Image

from scorer.common.errors import ScorerError
from scorer.vision.backends import networks

torch = pytest.importorskip("torch", reason="training needs the train extra")
pytest.importorskip("onnx", reason="training needs the train extra")
pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("name", "side"), [("detector", 256), ("classifier", 48), ("castle", 64)])
def test_a_warm_started_network_answers_as_the_shipped_one(name, side, request):
    from models.training.train import TASKS
    from models.training.warm_start import warm_start

    task, sample = TASKS[name], min((request.config.rootpath / "samples").glob("*.jpg"))
    with Image.open(sample) as image:
        pixels = np.array(image.convert("RGB").resize((4 * side,) * 2))
    pictures = np.array([one for row in np.vsplit(pixels, 4) for one in np.hsplit(row, 4)])
    network, shipped = task.network(), files("scorer.weights").joinpath(f"{name}.onnx")
    warm_start(network, name, shipped.read_bytes(), torch.from_numpy(pictures))
    answers = network.eval()(torch.from_numpy(pictures)).detach().numpy()
    expected = networks.run(name, pictures)
    assert np.abs(answers - expected).mean() < 0.1 * expected.std()


def test_a_commit_that_the_clone_lacks_is_named():
    from models.training.warm_start import weights_at

    with pytest.raises(ScorerError, match="no weights at 0000000"):
        weights_at("0000000", "castle")
