"""Back up and Restore."""

from collections import Counter
from datetime import date
from typing import cast, get_args

from flask import Blueprint, Response, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import ngettext

from scorer.table.refusals import Stale
from webapp.backup.archive import (
    BackupReader,
    DamagedBackup,
    HugeBackup,
    NewerBackup,
    NotABackup,
    damage_reported,
    write_backup,
)
from webapp.backup.checking import check
from webapp.backup.restoring import Fate, Restoration, one_at_a_time
from webapp.games.kinds import known_kinds
from webapp.handling.context import browser_id, store
from webapp.handling.refusals import Refusal
from webapp.serving.limits import MAX_BACKUP_BYTES, RESTORE_PATH
from webapp.storage.copies import Kept, settle_rivalry
from webapp.storage.summaries import GameSummary

blueprint = Blueprint("backup", __name__, template_folder="templates")


@blueprint.get("/backup")
def save() -> ResponseReturnValue:
    # Not named .zip, which Safari would unpack.
    name = f"kingdomino-{date.today()}.backup"
    return Response(
        write_backup(store(), browser_id()),
        mimetype="application/octet-stream",
        headers={"Content-Disposition": f"attachment; filename={name}"},
    )


@blueprint.post(RESTORE_PATH)
def restore() -> ResponseReturnValue:
    request.max_content_length = MAX_BACKUP_BYTES
    file = request.files.get("backup")
    if not file:
        raise Refusal(_("Choose a backup first."))
    try:
        with damage_reported():
            games, people = check(backup := BackupReader(file.stream), store().forms)
    except NotABackup:
        raise Refusal(_("This file was not made by Back up, so nothing was restored.")) from None
    except DamagedBackup:
        raise Refusal(_("This backup is damaged or cut short, so nothing was restored.")) from None
    except HugeBackup:
        message = _("This file would unpack to far more than a backup, so nothing was restored.")
        raise Refusal(message, 413) from None
    except NewerBackup:
        message = _(
            "This backup comes from a newer release, so nothing was restored. Upgrade first."
        )
        raise Refusal(message) from None
    with one_at_a_time:
        (done := Restoration(store(), browser_id(), backup, games, people)).write()
    boxes = {one.alias for one in games if not known_kinds()[one.entry.kind].is_played}
    # A box with two versions is asked about in the same list as a game.
    own = {one: fate for one, fate in done.fates.items() if one not in boxes or fate is Fate.ASKED}
    if (fates := Counter(own.values())) or not boxes:
        _tell(fates)
    if count := len(boxes - own.keys()):
        flash(ngettext("%(num)d taught box is here.", "%(num)d taught boxes are here.", count))
    return redirect(url_for("history.show", _anchor="rivals" if fates[Fate.ASKED] else None), 303)


@blueprint.post("/restore/<rival_id>")
def choose(rival_id: str) -> ResponseReturnValue:
    kept = request.form["kept"]
    if kept not in get_args(Kept):
        abort(400)
    with store().transaction():
        rivals = {rival.id: rival for rival in store().versions.rivals(browser_id())}
        if rival_id not in rivals:
            raise Stale
        settle_rivalry(store(), browser_id(), rivals[rival_id], cast(Kept, kept))
    return redirect(url_for("history.show"), 303)


@blueprint.app_template_global()
def rival_versions() -> list[tuple[GameSummary | None, GameSummary | None, bool]]:
    """For each choice that waits: the listed version, the other, and whether a file brought it."""
    summary, rivals = store().summaries.summary, store().versions.rivals(browser_id())
    return [(summary(one.original), summary(one.id), one.from_file) for one in rivals]


def _tell(fates: Counter[Fate]) -> None:
    if (count := fates[Fate.ADDED]) or not fates:
        flash(ngettext("%(num)d game was restored.", "%(num)d games were restored.", count))
    if count := fates[Fate.UPDATED]:
        flash(
            ngettext(
                "%(num)d game was brought up to date.",
                "%(num)d games were brought up to date.",
                count,
            )
        )
    if count := fates[Fate.ASKED]:
        flash(
            ngettext(
                "%(num)d game has two versions. Choose which to keep.",
                "%(num)d games have two versions. Choose which to keep.",
                count,
            )
        )
    if count := fates[Fate.PRESENT]:
        flash(
            ngettext(
                "%(num)d game was here already, and stays as it is.",
                "%(num)d games were here already, and stay as they are.",
                count,
            )
        )
