import base64
import re
from datetime import date
from xml.etree import ElementTree

from scorer.vision.review.causes import Cause
from tests.webapp.readings import seen

SVG = "{http://www.w3.org/2000/svg}"


def picture(game, **query):
    (encoded,) = re.findall(r'<image href="data:image/svg[^,]*,(.*?)"', game.page(**query).text)
    return base64.b64decode(encoded).decode()


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text") if text.text]


def test_it_has_the_ranking_and_every_kingdom_and_no_way_to_the_game(new_game, client):
    game = new_game(seen("C W1 W0"), seen("C M3 W0", "pink"))
    game.rename("<b>Zoé & Co")
    svg = picture(game)
    assert texts(svg)[:8] == [
        "Pink wins",
        "On points, 3 to 2.",
        "1",
        "Pink",
        "3",
        "2",
        "<b>Zoé & Co",
        "2",
    ]
    assert {"1×3", "2×1"} < set(texts(svg))
    assert game.id not in svg
    assert re.findall(r"\w+://[^\"]*", svg.replace(SVG[1:-1], "")) == []
    assert {"Kingdomino scorer", f"{date.today():%B} {date.today().day}"} < {
        text.partition(",")[0] for text in texts(svg)
    }
    whole = client.get(f"/kingdomino/{game.id}/kingdomino.svg").text
    assert (texts(whole), whole.count("data:image/jpeg")) == (texts(svg), 1)
    assert game.id not in whole


def test_a_doubt_is_not_shared_as_a_win(new_game):
    game = new_game(seen("C W1 W0"), seen("C M3 W0", "pink", causes=[Cause.BLURRED]))
    assert {"Pink leads so far", "Needs a look"} < set(texts(picture(game)))


def test_it_is_in_the_readers_language(new_game):
    game = new_game(seen("C W1 W0"), seen("C M3 W0", "pink"))
    assert texts(picture(game, language="fr"))[0] == "Rose gagne"


def test_every_piece_has_its_symbol(new_game):
    game = new_game(seen("C W1 W0"))
    for expansion in ("giants", "court", "lost_treasures"):
        game.switch(expansion)
    game.enter("C M3g W0+farmer/F0+token L0+gem2 G0+skull")
    svg = picture(game)
    used = set(re.findall('href="#(.*?)"', svg))
    assert {"giant", "court-farmer", "token-forest", "gem-quarter-gem2"} < used
    assert used <= set(re.findall(' id="(.*?)"', svg))
