"""A taught box, and how it reads a photo."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.common.messages import Message
from scorer.rules.kingdom import Square
from scorer.rules.options import OptionError, Options
from scorer.rules.rulebook import Ruleset
from scorer.teaching import features, thresholds
from scorer.teaching.colouring import Swatches, colour_nats
from scorer.vision import pipeline
from scorer.vision.backends.networks import sigmoid, softmax
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import frames_of
from scorer.vision.read.crops import square_crops
from scorer.vision.read.thresholds import MISREAD_CHANCES
from scorer.vision.reading import (
    CASTLE_KIND,
    EMPTY_KIND,
    FACE_SHARES,
    Floats,
    Reading,
    TableReading,
    kinds_of,
)
from scorer.vision.review.causes import Cause, with_photo_causes

ABOUT_ARTWORK = (Cause.ARTWORK, Cause.FOREIGN)


def faces_of(ruleset: Ruleset) -> list[Square]:
    """The game's faces, and last its castle."""
    printed = {half for domino in ruleset.box for half in domino}
    return [one for one in kinds_of(ruleset.box) if one and (one in printed or one.is_castle)]


@dataclass(frozen=True, eq=False)
class TaughtBox:
    """The last axis of `weights` and of `may_be` follows `faces_of` its ruleset."""

    ruleset: Ruleset
    filters: Floats
    weights: Floats
    """From a square's textures to its scores. The last row is a constant."""
    patterns: Floats
    """Of each square that it was taught."""
    typed: np.ndarray
    """The index of the face that each of those squares was said to be."""
    may_be: np.ndarray
    """That face, and any other that the square may really be."""
    colours: Floats
    """The ground colour of each of those squares, or not a number where its file had none."""

    @property
    def unshown(self) -> list[Square]:
        """The faces that no square of its lessons surely had."""
        shown = self.may_be[self.may_be.sum(axis=1) == 1].any(axis=0)
        return [face for face, own in zip(faces_of(self.ruleset), shown, strict=True) if not own]

    def in_play(self, options: Options) -> Options:
        """The options with this box's game. Raises `OptionError` if they name other dominoes."""
        if not options.ruleset_is_known and options.ruleset != self.ruleset:
            chosen = options.to_dict()
            chosen["rules"] = self.ruleset.name
            options = Options.of(**chosen)
        if options.ruleset.box != self.ruleset.box:
            template = Message("This box was taught for {taught}, and cannot read {game}.")
            message = template.filled(taught=self.ruleset.title, game=options.ruleset.title)
            raise OptionError("box", message)
        return replace(options, ruleset=replace(options.ruleset, has_known_artwork=True))

    def read_table(self, photo: Photo, *, castle_required: bool = True) -> TableReading:
        """The networks find the squares, and the box names them unless they know the artwork."""
        table = pipeline.read_table(photo, castle_required=castle_required)
        if not (best := clearest([self], photo, table.kingdoms, self.ruleset)):
            return table
        return TableReading(with_photo_causes(best[1], castle_required), table.left_out)

    def scores(self, squares: Floats) -> Floats:
        """What each square's textures say of each face."""
        return features.textures(squares, self.filters) @ self.weights[:-1] + self.weights[-1]

    def evidence(self, squares: Floats) -> tuple[Floats, Floats]:
        """Each square's log likelihood for each face, and its likeness to each taught one."""
        alike = features.likeness(squares, self.patterns)
        by_texture = thresholds.SCORE_NATS * self.scores(squares).astype(float)
        by_face = (alike[..., None] * self.may_be).max(axis=1)
        # A terrain's faces are fairly like each other, so only a close likeness tells the crowns.
        terrains = self._terrains()
        by_terrain = (by_face[..., None] * (terrains[:, None] == terrains)).max(axis=1)
        by_pattern = _pattern_nats(
            np.maximum(by_face, by_terrain.clip(0, thresholds.TERRAIN_LIKENESS))
        )
        # A square that is like no taught one may well be a half that no lesson had.
        lacking = self._untaught_halves()
        untaught = _pattern_nats(np.where(lacking, thresholds.UNTAUGHT_LIKENESS, 0))
        nats = by_texture + np.maximum(by_pattern, untaught)
        # A half that was in doubt in its lesson is taken as it was typed, and stays in doubt.
        best, nearest = alike.max(axis=1), alike.argmax(axis=1)
        may_be = self.may_be[nearest] & (best > thresholds.FAMILIAR_LIKENESS)[:, None]
        is_rival = np.arange(nats.shape[1]) != self.typed[nearest, None]
        top = nats.max(axis=1, where=may_be, initial=0, keepdims=True)
        nats = np.where(may_be, top - thresholds.ASKED_NATS * is_rival, nats)
        faces, unshown, seen = faces_of(self.ruleset), self.unshown, nats.copy()
        for own, face in ((faces.index(face), face) for face in unshown):
            kin = np.array([one.terrain == face.terrain and one not in unshown for one in faces])
            as_kin = by_texture[:, kin if kin.any() else slice(None)].max(axis=1) + untaught[own]
            nats[:, own] = np.maximum(nats[:, own], as_kin)
            if own not in self.typed:
                # It may have been taught under a wrong name, so it stays close to a sure match too.
                close = seen[:, kin].max(axis=1, initial=0) - thresholds.ASKED_NATS
                nats[:, own] = np.maximum(nats[:, own], close)
        # The less of the box was taught, the more often a fair likeness is a coincidence.
        trust = np.interp(best, thresholds.RECOGNISED_LIKENESSES, (self._taught_share() ** 2, 1))
        return nats * trust[:, None], alike

    def _untaught_halves(self) -> np.ndarray:
        """For each face, how many more the game has than were taught."""
        halves = [half for domino in self.ruleset.box for half in domino]
        supply = [halves.count(face) for face in faces_of(self.ruleset)]
        return np.asarray((supply - np.bincount(self.typed, minlength=len(supply))).clip(0))

    def _taught_share(self) -> float:
        return float(1 - self._untaught_halves().sum() / (2 * len(self.ruleset.box)))

    def _terrains(self) -> np.ndarray:
        return np.array([face.terrain or "" for face in faces_of(self.ruleset)])

    def _by_colour(self, squares: Floats, nats: Floats, likenesses: Floats) -> Floats:
        """The log odds that each square has the colour of each face."""
        terrains = self._terrains()
        seen = Swatches(features.ground_colours(squares), terrains[nats.argmax(axis=1)])
        return colour_nats(seen, Swatches(self.colours, terrains[self.typed]), likenesses, terrains)

    def _tile_chances(self, by_networks: Floats, nats: Floats, hidden: Floats) -> Floats:
        """That a place looks like no tile says little if it is hidden, or few halves are known."""
        against = nats.clip(None, 0) * (1 - hidden) * self._taught_share() ** 2
        before = by_networks.clip(1e-6, 1 - 1e-6)
        return sigmoid(np.log(before / (1 - before)) + nats.clip(0) + against)

    def reread(self, photo: Photo, reading: Reading) -> Reading:
        """Where its places lie, and whose they are, stays as the networks saw it."""
        is_tile = 1 - reading.probabilities[..., EMPTY_KIND]
        wanted = is_tile > thresholds.WORTH_READING_CHANCE
        crops = square_crops(photo, frames_of(reading.corners[wanted] * photo.size))
        squares = features.balanced(crops, reading.filled[wanted])
        nats, likenesses = self.evidence(squares)
        alike, by_colour = likenesses.max(axis=1), self._by_colour(squares, nats, likenesses)
        for_a_tile = by_colour[np.arange(len(nats)), nats.argmax(axis=1)]
        for_a_tile += np.interp(alike, thresholds.RECOGNISED_LIKENESSES, (0, thresholds.TILE_NATS))
        nats += thresholds.TERRAIN_COLOUR_SHARE * by_colour
        # New artwork can look like an obstacle, but a half that is recognised is not hidden.
        say = np.interp(alike, thresholds.RECOGNISED_LIKENESSES, (0.1, 0.999))
        obstacles = reading.obstacle_chances.copy()
        obstacles[wanted] *= 1 - say[:, None]
        hidden = obstacles[wanted].max(axis=1, keepdims=True)
        nats *= np.interp(hidden, (0, 1), (1, thresholds.HIDDEN_SHARE))

        kinds = kinds_of(self.ruleset.box)
        own = [kinds.index(face) for face in faces_of(self.ruleset)[:-1]]
        # The solver takes every reading to expect the faces in these shares.
        shares = FACE_SHARES[own] / FACE_SHARES[own].sum()
        misread = np.interp(hidden, (0, 1), MISREAD_CHANCES)
        faces = (1 - misread) * softmax(nats[:, :-1] + np.log(shares)) + misread * shares
        # A lesson shows few castles, from one side. The networks know them from all sides.
        castle = reading.probabilities[wanted, CASTLE_KIND] / is_tile[wanted]
        castle = (castle + say * (softmax(nats)[:, -1] - castle))[:, None]

        tiles = np.zeros(reading.probabilities.shape)
        tiles[..., own] = shares
        read = tiles[wanted]
        read[:, [*own, CASTLE_KIND]] = np.hstack([faces * (1 - castle), castle])
        tiles[wanted] = read
        owned = 1 if reading.owned is None else reading.owned[wanted]
        by_networks = is_tile[wanted] / owned
        is_tile[wanted] = owned * self._tile_chances(by_networks, for_a_tile, hidden[:, 0])
        chances = tiles * is_tile[..., None]
        chances[..., EMPTY_KIND] = 1 - is_tile
        causes = [cause for cause in reading.causes if cause not in ABOUT_ARTWORK]
        is_familiar = alike[reading.filled[wanted]] > thresholds.FAMILIAR_LIKENESS
        if is_familiar.mean() < thresholds.FAMILIAR_SHARE:
            causes.append(Cause.ARTWORK)
        return replace(
            reading,
            probabilities=chances.clip(0),
            causes=tuple(causes),
            obstacles=obstacles,
            # Seams show in any artwork, if less surely. The halves' details are of another box.
            sides=None
            if reading.sides is None
            else reading.sides + thresholds.MISTAKEN_SEAM_CHANCE,
            halves=None,
            kinds=kinds,
        )


def _pattern_nats(likeness: Floats) -> Floats:
    return np.asarray(thresholds.LIKENESS_NATS * likeness**3)


def clearest(
    boxes: Sequence[TaughtBox], photo: Photo, built_in: Sequence[Reading], game: Ruleset
) -> tuple[int, list[Reading]] | None:
    """Which box reads a photo best, and its readings. `None` if the networks' own should stand."""
    taught = [[box.reread(photo, reading) for reading in built_in] for box in boxes]
    clear = [sum(r.clear_squares for r in own if Cause.ARTWORK not in r.causes) for own in taught]
    margin = thresholds.CLEARER_SHARE * sum(one.filled.sum() for one in built_in)
    to_beat = sum(one.clear_squares for one in built_in) + margin
    if not boxes or (game.has_known_artwork and max(clear) <= to_beat):
        return None
    best = clear.index(max(clear))
    return best, sorted(taught[best], key=lambda reading: -reading.clear_squares)
