"""Back up and Restore."""

from datetime import date

from flask import Blueprint, Response, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import ngettext

from webapp.backup import restoring
from webapp.backup.archive import BackupReader, DamagedBackup, NewerBackup, NotABackup, write_backup
from webapp.games.kinds import known_kinds
from webapp.handling.context import browser_id, store
from webapp.handling.refusals import Refusal
from webapp.serving.limits import MAX_BACKUP_BYTES, RESTORE_PATH

blueprint = Blueprint("backup", __name__, template_folder="templates")


def _games_to_save() -> list[str]:
    """This browser's games, and those that belong to them, such as a tournament's tables."""
    ids, kinds = [], known_kinds()
    for game in store().summaries.games(browser_id()):
        ids.append(game.id)
        if game.kind in kinds and (includes := kinds[game.kind].includes):
            ids += includes(store().get(game.id))
    return list(dict.fromkeys(ids))


@blueprint.get("/backup")
def save() -> ResponseReturnValue:
    # Not named .zip, which Safari would unpack.
    name = f"kingdomino-{date.today()}.backup"
    return Response(
        write_backup(store(), _games_to_save()),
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
        done = restoring.restore(store(), browser_id(), BackupReader(file.stream), known_kinds())
    except NotABackup:
        raise Refusal(_("This file was not made by Back up, so nothing was restored.")) from None
    except DamagedBackup:
        raise Refusal(_("This backup is damaged or cut short, so nothing was restored.")) from None
    except NewerBackup:
        message = _(
            "This backup comes from a newer release, so nothing was restored. Upgrade first."
        )
        raise Refusal(message) from None
    _tell(done)
    return redirect(url_for("history.show"), 303)


def _tell(done: restoring.Restored) -> None:
    if done.added or not done.present:
        flash(ngettext("%(num)d game was restored.", "%(num)d games were restored.", done.added))
    if done.present:
        flash(
            ngettext(
                "%(num)d game was here already, and stays as it is.",
                "%(num)d games were here already, and stay as they are.",
                done.present,
            )
        )
    if done.doubled:
        flash(
            ngettext(
                "%(num)d game is now listed twice, since the backup has another version.",
                "%(num)d games are now listed twice, since the backup has other versions.",
                done.doubled,
            )
        )
