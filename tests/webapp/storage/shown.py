"""What a browser is shown of its games, in a form that every release gives."""

import csv
import html
import re


def _text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def _sections(page, ids):
    found = re.findall(rf'<section id="(?:{ids})".*?</section>', page, re.DOTALL)
    return list(map(_text, found))


def shown_to(client, *, with_links=True):
    """Its CSV and records, and each game's ranking, Dynasty, photos and tournament's standings."""
    rows = list(csv.DictReader(client.get("/history.csv").data.decode("utf-8-sig").splitlines()))
    history = client.get("/history?everyone=1").text
    games = []
    for game_id in re.findall(r'<li id="game-(.*?)"', history):
        page = client.get(f"/g/{game_id}").text
        lines = re.findall(r'<li id="line-.*?<bdi>(.*?)</bdi>(.*?)</li>', page, re.DOTALL)
        photos = sorted(set(re.findall(r'"(/g/[^"]+\.jpg)"', page)))
        games.append(
            {
                "verdict": list(map(_text, re.findall(r"<h1.*?</h1>", page, re.DOTALL))),
                "lines": [[name, *re.findall(r'"points">(.*?)<', rest)] for name, rest in lines],
                "sums": _sections(page, "dynasty|standings|podium"),
                "photos": sorted({len(client.get(one).data) for one in photos}),
                "links": sorted(set(re.findall(r'href="/g/([\w-]+)"', page))) * with_links,
            }
        )
    for row in rows:
        row["link"] *= with_links
        del row["date"]  # It is in the computer's time zone.
    tables = re.findall(r'<section id="records-.*?</section>', history, re.DOTALL)
    tables = [one for one in tables if "Moutons" not in one]  # Version 3 showed none for sheep.
    records = sorted(_text(row) for one in tables for row in re.findall("<tr>.*?</tr>", one, re.S))
    return {"csv": rows, "records": records, "games": games}
