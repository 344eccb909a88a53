"""The report's own words. Its templates hold none, so that all of them can be translated."""

from scorer.common.messages import Message, counted, joined
from scorer.tournament.results import TournamentResult

TOURNAMENT, RANKING = Message("Tournament"), Message("Ranking")
NO_DOUBT = Message("Nothing is in doubt.")
ONLY_WARNINGS = Message("No total is in doubt, but see the warnings below.")
PROVISIONAL = Message("Provisional: check the doubts below.")
NOT_OVER = Message("No total is in doubt, but a game may not be over.")
WINNER_CERTAIN = Message("The winner is certain.")
WINNERS_CERTAIN = Message("The winner of each game is certain.")
TOTALS_OPEN = Message("Some totals are still to check.")
TO_CHECK, WARNINGS = Message("To check"), Message("Warnings")
SEE_DOUBTS = Message("What is in doubt here is under “To check”.")
MEND_FILES = Message(
    "To mend or confirm a kingdom, put its typed reading beside its photo, under the same name, "
    "and run the command again. --annotate DIR writes the readings."
)
MEND_TABLE = Message("To mend or confirm a kingdom, open its table, then save this report again.")
STANDINGS, PROVISIONAL_STANDINGS = Message("Standings"), Message("Provisional standings")
RANK, PLAYER, TOTAL = Message("Rank"), Message("Player"), Message("Total")
WINS, PLACE_POINTS, SHARE = Message("Wins"), Message("Place points"), Message("Share of points")
LARGEST, POINTS = Message("Largest"), Message("Points")
BYE, MENDED, NEEDS_REVIEW = Message("bye"), Message("mended"), Message("needs review")
SCORED_WITH, SCORED_FROM = Message("Scored with"), Message("Scored from")
CONFIRMS = Message("It confirms the photo’s reading.")
WHOLE_PHOTO = Message("The whole photo")
OUTLINED_PHOTO = Message("The photo, with its territories outlined")


def size_of(tournament: TournamentResult) -> Message:
    players = counted("{count} player", "{count} players", len(tournament.standings))
    rounds = counted("{count} round", "{count} rounds", len(tournament.rounds))
    return joined(" · ", [players, rounds])
