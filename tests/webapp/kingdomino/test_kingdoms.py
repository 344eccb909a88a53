import io

import pytest
from PIL import ExifTags, Image

from tests.photo_forms import saved
from tests.webapp.playing import SOME_PHOTO, files, text_of
from tests.webapp.readings import seen

BLUE = seen("C F1 W0")
GREEN = seen("C L1 W0/L0 L0 .", "green")
SQUARE = {"x": [10, 90, 90, 10], "y": [10, 10, 90, 90]}


def photo_ids(game):
    return list(game.state.pictures)


def test_a_photo_alone_starts_a_game(new_game):
    game = new_game(BLUE)
    assert game.landing.startswith(f"/g/{game.id}")
    assert game.ranking() == [("Blue", 1)]
    assert "Forest 1 × 1 1" in game.text()


def test_several_kingdoms_in_one_photo_are_several_players_with_one_stored_photo(new_game):
    game = new_game(BLUE, GREEN, seen("C W0 W0", None))
    assert [name for name, _ in game.ranking()] == ["Green", "Blue", "Player 3"]
    assert len(photo_ids(game)) == 1


def test_one_bad_file_is_named_and_does_not_stop_the_others(new_game):
    game = new_game(BLUE)
    game.camera.upcoming += [[GREEN], []]
    game.post("photos", photo=files(b"not a picture", SOME_PHOTO, SOME_PHOTO))
    text = game.text()
    assert "photo-1.jpg: This file is empty, cut short or not a picture." in text
    assert "No kingdom was found in this photo." in text
    assert len(game.ranking()) == 2


def test_a_bad_file_among_good_ones_may_be_a_missing_player(new_game):
    game = new_game(BLUE)
    game.camera.upcoming.append([GREEN])
    game.post("photos", photo=files(b"not a picture", SOME_PHOTO))
    assert "Green leads so far A player may be missing." in game.text()
    game.post("turned-away/dismiss")
    assert "A player may be missing." not in game.text()
    game.end()
    assert "Green wins" in game.text()


@pytest.mark.parametrize(
    ("photos", "message"),
    [([], "Choose a photo first."), ([b""], "empty")],
)
def test_a_refused_upload_stores_nothing(client, store, photos, message):
    untouched_input = [(io.BytesIO(), "")]
    response = client.post("/kingdomino/photos", data={"photo": untouched_input + files(*photos)})
    assert response.status_code == 422
    assert message in text_of(response)
    assert store.all_games() == []


def test_only_a_reduced_upright_copy_without_exif_is_kept(new_game):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Secret Camera"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    original = saved(Image.new("RGB", (3000, 1500)), exif=exif, comment="Secret note")
    game = new_game(BLUE)
    game.camera.upcoming.append([GREEN])
    game.post("photos", photo=files(original))
    kept = game.client.get(f"/g/{game.id}/photos/{photo_ids(game)[1]}.jpg").data
    assert Image.open(io.BytesIO(kept)).size == (1024, 2048)
    assert b"Exif" not in kept and b"Secret" not in kept


def test_a_retake_replaces_the_kingdom_and_its_photo_and_ignores_neighbours(new_game):
    game = new_game(BLUE)
    game.rename("Ann")
    (old,) = photo_ids(game)
    game.photograph(GREEN, seen("C F1 W0/F0 F0 ."), **game.target())
    assert game.ranking() == [("Ann", 3)]
    assert game.grid() == "C F1 W0 / F0 F0 ."
    assert old not in photo_ids(game)
    game.undo()
    assert (game.grid(), photo_ids(game)) == ("C F1 W0", [old])


def test_a_retake_that_finds_nothing_keeps_the_kingdom(new_game):
    game = new_game(BLUE)
    assert "/corners/" in game.photograph(**game.target()).location
    assert game.grid() == "C F1 W0"


def test_a_retake_does_not_wipe_out_another_phones_edit(new_game):
    game = new_game(BLUE)
    stale = game.target()
    game.mend("0,2", "W0", "F0")
    assert game.photograph(GREEN, **stale).status_code == 409
    assert game.grid() == "C F1 F0"
    assert len(photo_ids(game)) == 1


def test_no_kingdom_says_what_to_change_and_offers_corners_or_entry_by_hand(new_game):
    game = new_game()
    text = text_of(game.client.get(game.landing))
    for offer in ("Get the whole kingdom in", "mark its four corners", "Enter it by hand"):
        assert offer in text


def test_marked_corners_turn_the_unread_photo_into_a_player(new_game):
    game = new_game()
    game.camera.upcoming.append([GREEN])
    game.client.post(game.landing, data=SQUARE)
    assert game.ranking() == [("Green", 3)]
    assert game.state.unread == ()
    assert game.store.photo(game.id, photo_ids(game)[0])


@pytest.mark.parametrize(("button", "names"), [({}, ["Blue"]), ({"another": 1}, ["Green", "Blue"])])
def test_corners_read_a_kingdom_again_or_add_one_that_was_missed(new_game, button, names):
    game = new_game(BLUE)
    game.camera.upcoming.append([GREEN])
    game.post(f"corners/{photo_ids(game)[0]}", **SQUARE, **game.target(), **button)
    assert [name for name, _ in game.ranking()] == names
    assert game.grid(-1) == "C L1 W0 / L0 L0 ."


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"x": [10, 90, 90]}, 400),
        ({"x": [10, 90, 90, "nan"]}, 400),
        ({"x": [10, 90, 90, 101]}, 400),
        ({"rows": 0}, 400),
        ({"cols": 1000}, 400),
        ({"x": [50] * 4}, 422),
        ({"x": [10, 90, 50, 50], "y": [10, 10, 90, 40]}, 422),
    ],
)
def test_impossible_corners_are_refused(new_game, fields, status):
    game = new_game()
    assert game.client.post(game.landing, data=SQUARE | fields).status_code == status
    assert len(game.state.unread) == 1


@pytest.mark.parametrize("way_out", ["discard", "another photo"])
def test_an_unread_photo_keeps_the_game_provisional_until_it_is_dealt_with(new_game, way_out):
    game = new_game(BLUE, GREEN)
    rescue = game.photograph().location
    photo = rescue.rpartition("/")[2]
    assert "Green leads so far A player may be missing." in game.text()
    if way_out == "discard":
        game.post(f"unread/{photo}/discard")
    else:
        game.photograph(seen("C W0 W0", "pink"), instead_of=photo)
    assert "Green wins" in game.text()
    assert game.client.get(rescue).location == f"/g/{game.id}"


def test_entry_by_hand_keeps_the_unread_photo_in_view(new_game):
    game = new_game()
    (photo,) = photo_ids(game)
    game.post("by-hand", instead_of=photo)
    assert game.state.unread == ()
    assert f"{photo}.jpg" in game.page(0, square="0,0").text.partition('id="sheet"')[2]


@pytest.mark.parametrize("way", ["corners", "by hand"])
def test_starting_a_kingdom_afresh_can_be_undone(new_game, way):
    game = new_game(BLUE)
    game.mend("0,2", "W0", "F0")
    if way == "corners":
        game.camera.upcoming.append([GREEN])
        game.post(f"corners/{photo_ids(game)[0]}", **SQUARE, **game.target())
    else:
        failed = game.photograph(**game.target()).location.rpartition("/")[2]
        game.post("by-hand", instead_of=failed, **game.target())
    assert game.grid() != "C F1 F0"
    game.undo()
    assert game.grid() == "C F1 F0"


def test_entry_by_hand_takes_a_free_colour_and_the_games_size(new_game):
    game = new_game(BLUE)
    game.switch("duel")
    game.post("by-hand")
    assert game.player(1).colour == "green"
    assert game.grid(1) == " / ".join([". . . . . . ."] * 7)
