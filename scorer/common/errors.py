"""The one error that bad input raises."""

from typing import Literal

ErrorCode = Literal["unreadable", "too_large", "no_kingdom", "bad_grid"]


class ScorerError(ValueError):
    """An input that cannot be scored. `code` is for programs and `message` for people.

    The page translates a message that is a `scorer.common.messages.Message`.
    """

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code: ErrorCode = code
        self.message = message

    def __str__(self) -> str:
        return self.message
