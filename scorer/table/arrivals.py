"""What new photos do to a game: they add kingdoms or views, move them on, or retake one."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from scorer.common.messages import Message
from scorer.game.twins import align, look_alike
from scorer.rules.kingdom import Kingdom, Position
from scorer.table import growing
from scorer.table.boards import EditorFrame, layout_of, placed_photos, read_and_mended, read_squares
from scorer.table.further_views import can_join, weigh_new_views, with_views_of
from scorer.table.mirrors import without_mirror_images
from scorer.table.model import Board, Seat, SeatNotice, Table, TableChange, UnreadPhoto
from scorer.table.seating import TOO_MANY, colour_chance, displaced, give, most_seats, seat_boards
from scorer.table.settings import everyone_is_in
from scorer.table.settling import settle_table
from scorer.table.sightings import ReadPhoto, Sighting, sight
from scorer.vision.review.causes import Cause

_MOST_UNREAD = 20
_ALREADY_HELD = Message("{names} already has this kingdom, so it was not added again.")
_EARLIER = Message("A photo is from earlier in the game, so nothing changed for {names}.")
NOT_SHOWN = Message("This photo does not seem to show the kingdom of {names}.")
_MIRRORED = Message("A photo shows the same table mirrored, so each player was counted once.")


def receive(
    table: Table,
    photos: Sequence[ReadPhoto],
    *,
    sender: str | None = None,
    view_of: str | None = None,
    absent: Iterable[Seat] = (),
) -> TableChange:
    """Add the photos' kingdoms and views to the game.

    `sender` is the seat whose own photo this is, if it still has no kingdom. `view_of` is a seat
    of whose kingdom another view was asked for. For `absent`, see `seat_boards`.
    """
    photos, is_mirrored = without_mirror_images(table, photos)
    before, asked_for = table, shown_seat.board if (shown_seat := table.find(view_of)) else None
    may_have_grown = _boards_that_may_show(table, photos, table.find(sender))
    photos, earlier = growing.without_earlier_stages(table, may_have_grown, photos, asked_for)
    outgrown = growing.outgrown_boards(may_have_grown, photos)
    sightings, left_out = sight(table, photos, outgrown)
    table, sightings, grown = growing.move_on(table, outgrown, sightings)
    table, sightings, cleared = _in_place_of_blinded(table, sightings, view_of)
    whole_before, seat, subject = _count_whole(table), table.find(sender), table.find(view_of)
    notices = [SeatNotice(_MIRRORED)] * is_mirrored
    if subject and subject.board and subject.id not in (*cleared, *grown) and photos:
        sightings = _as_view_of(subject.board, sightings)
        if not any(one.held == subject.board for one in sightings):
            notices.append(SeatNotice(NOT_SHOWN, (subject.id,)))
    shown, unseated, viewed, repeated = (list[Board]() for _ in range(4))
    free = [one for one in sightings if not one.held or table.holder(one.held.id).is_open]
    if seat and seat.is_open and (own := _own(seat, free)):
        board = own.held or own.board
        board = with_views_of(board, own.board) if own.is_further_view else board
        shown, unseated = [board], displaced(seat, board)
        table = give(table, seat.id, board)
        sightings.remove(own)
    unseated += [one.board for one in sightings if not one.held]
    seated = {board.id: board for board in table.boards}
    for one in sightings:
        if one.held and (held := seated.get(one.held.id)):
            joined = with_views_of(held, one.board) if one.is_further_view else held
            (repeated if joined == held else viewed).append(held)
            table = table.with_board(joined)
    if shown or viewed or cleared or grown or not all(one.is_further_view for one in sightings):
        table = replace(table, left_out=tuple(left_out))  # What adds nothing asks nothing again.
    expected = len(table.boards) + len(unseated)
    table = weigh_new_views(seat_boards(table, unseated, absent), viewed)
    table = growing.with_spares(growing.without_old_omissions(table, before), photos)
    table, later = growing.with_earlier_stages(table, earlier)

    def owners(boards: Sequence[Board]) -> tuple[str, ...]:
        return tuple(s.id for b in boards for s in table.seats if s.board and s.board.id == b.id)

    if len(table.boards) < expected:
        notices.append(SeatNotice(TOO_MANY.filled(most=most_seats(table))))
    if viewed or cleared:
        message = Message("Another view was added for {names}.")
        notices.append(SeatNotice(message, (*cleared, *owners(viewed))))
    if known := tuple(one for one in later if one in owners(before.boards)):
        notices.append(SeatNotice(_EARLIER, known))
    notices += [SeatNotice(_ALREADY_HELD, (owner,)) for owner in owners(repeated)]
    table = everyone_is_in(table) if _count_whole(table) - whole_before > 1 else table
    concerned = (*grown, *owners(shown or unseated or viewed or repeated))
    return TableChange(table, concerned, tuple(notices))


def retake(table: Table, seat_id: str, photo: ReadPhoto) -> TableChange:
    """Replace one player's kingdom. The neighbours that the photo caught are ignored."""
    seat, (sightings, _left_out) = table.seat(seat_id), sight(table, [photo])

    def holder(one: Sighting) -> Seat | None:
        likes = (s for s in (seat, *table.seats) if s.board and _is_like(one.kingdom, s.board))
        return table.holder(one.held.id) if one.held else next(likes, None)

    free = [one for one in sightings if holder(one) is None]
    if own := next((one for one in sightings if holder(one) == seat), None) or _own(seat, free):
        return TableChange(settle_table(give(table, seat_id, own.board)), (seat_id,))
    if not free and (other := holder(sightings[0])):
        return TableChange(table, (seat_id,), (SeatNotice(_ALREADY_HELD, (other.id,)),))
    unclear = SeatNotice(Message("It is not clear which kingdom belongs to {names}."), (seat_id,))
    return TableChange(keep_unread(table, UnreadPhoto(photo.picture, seat_id)), (), (unclear,))


def read_again(table: Table, seat_id: str, photo: ReadPhoto) -> TableChange:
    """Take a kingdom's own photo as it was read between marked corners.

    The corrections and the other views stay, unless this turns out to be quite another kingdom.
    """
    board = table.board(seat_id)
    if board.tracing or all(one.picture != photo.picture for one in placed_photos(board)):
        return retake(table, seat_id, photo)
    marked = sight(Table((), table.rules), [photo])[0][0].board
    old = next((one for one in board.views if one.picture == photo.picture), None)
    view = replace(marked.views[0], number=old.number if old else 0)
    others = replace(board, views=tuple(one for one in board.views if one != old))
    kept = board.views if can_join(others, marked) else ()
    new = replace(board, views=tuple(view if one == old else one for one in kept) or (view,))
    if new.views[0] == view:
        new = replace(new, anchor=_anchor_in(marked, board))
    if new.anchor:
        change = TableChange(weigh_new_views(table.with_board(new), [board]), (seat_id,))
    elif kept:
        change = TableChange(settle_table(give(table, seat_id, Board(views=new.views))), (seat_id,))
    else:
        change = retake(table, seat_id, photo)
    now = change.table.board(seat_id)
    if len(now.edits) < len(board.edits) or len(now.views) < len(board.views):
        lost = Message(
            "The corrections or other photos of {names} do not fit this reading. "
            "Undo brings them back."
        )
        return change._replace(notices=(SeatNotice(lost, (seat_id,)),))
    return change


def keep_unread(table: Table, unread: UnreadPhoto) -> Table:
    return replace(table, unread=(*table.unread, unread)[-_MOST_UNREAD:])


def drop_unread(table: Table, photo_id: str | None, left_out_id: str | None = None) -> Table:
    """Forget a photo that showed no kingdom, or one thing that a photo left out."""
    return replace(
        table,
        unread=tuple(one for one in table.unread if one.picture.photo != photo_id),
        left_out=tuple(one for one in table.left_out if one.id != left_out_id),
    )


def nobody_is_missing(table: Table, photo_id: str | None) -> Table:
    """Dismiss what one photo left out or, with no photo, what was turned away."""
    left_out = tuple(one for one in table.left_out if one.picture.photo != photo_id)
    return replace(table, left_out=left_out, turned_away=table.turned_away and bool(photo_id))


def _in_place_of_blinded(
    table: Table, sightings: list[Sighting], view_of: str | None
) -> tuple[Table, list[Sighting], list[str]]:
    """Give each player whose kingdom glare hid its clear sighting. Also returns those seats.

    Too little was read to know such a kingdom again. So it is the new one in a photo that was
    asked for it, or that shows another kingdom of this table.
    """
    cleared = []
    for seat in table.seats:
        if not (seat.board and layout_of(seat.board).is_blinded):
            continue
        own = next((one for one in sightings if one.held == seat.board), None)
        if not own and (seat.id == view_of or any(one.held for one in sightings)):
            own = _own(seat, [one for one in sightings if not one.held])
        if own:
            board = replace(seat.board, views=own.board.views, edits=(), anchor=None)
            table, sightings = table.with_board(board), [s for s in sightings if s is not own]
            cleared.append(seat.id)
    return table, sightings, cleared


def _boards_that_may_show(
    table: Table, photos: Sequence[ReadPhoto], sender: Seat | None
) -> list[Board]:
    """A lone kingdom that a waiting player sends is no stage of anybody else's."""
    if sender and sender.is_open and all(len(one.found.readings) == 1 for one in photos):
        return [sender.board] if sender.board else []
    return table.boards


def _count_whole(table: Table) -> int:
    """A neighbour that the frame cut off does not show that the photo is of the whole table."""
    return sum(Cause.CUT_OFF not in board.seen.causes for board in table.boards if board.seen)


def _is_like(kingdom: Kingdom, board: Board) -> bool:
    return any(look_alike(kingdom, one) for one in read_and_mended(board))


def _own(seat: Seat, sightings: Sequence[Sighting]) -> Sighting | None:
    """Pick the player's kingdom: the only whole one, or else the only one of their colour."""
    choices = [one for one in sightings if one.is_whole] or list(sightings)
    if len(choices) > 1:
        boards = [(one.is_further_view and one.held) or one.board for one in choices]
        chances = [colour_chance(board, seat.colour) for board in boards]
        choices = [one for one, chance in zip(choices, chances, strict=True) if chance > 0.5]
    return choices[0] if len(choices) == 1 else None


def _as_view_of(held: Board, sightings: list[Sighting]) -> list[Sighting]:
    """Give a board the sighting that fits it, even though a domino may differ."""
    if any(one.held == held and one.is_further_view for one in sightings):
        return sightings
    for one in sightings:
        if one.held in (None, held) and can_join(held, one.board):
            theirs = one._replace(held=held, is_further_view=True)
            return [theirs if other is one else other for other in sightings]
    return sightings


def _anchor_in(marked: Board, board: Board) -> Position | None:
    """Where the board's place "0,0" lies in the marked view, if most of their squares agree."""
    old, new = layout_of(board).faces, read_squares(marked)
    agreeing, pose = align(Kingdom.from_squares(old), Kingdom.from_squares(new))
    if pose.turns or 2 * agreeing <= max(len(old), len(new)) or not marked.anchor:
        return None
    was, now = EditorFrame.around(old), EditorFrame.around(new)
    row, col = pose.apply((-was.top, -was.left))
    return marked.anchor[0] + now.top + row, marked.anchor[1] + now.left + col
