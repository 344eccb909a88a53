import pytest
from PIL import Image

from tests.photo_forms import saved


@pytest.fixture
def table_photos(shared_data):
    return shared_data / "photos" / "table"


@pytest.fixture
def bare_table(tmp_path):
    path = tmp_path / "bare.jpg"
    path.write_bytes(saved(Image.new("RGB", (1200, 900), "tan")))
    return path
