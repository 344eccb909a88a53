"""Broken rules as sentences, in the reader's language."""

from scorer.rules.problems import Problem
from webapp.language.messages import translated


def problem_text(problem: Problem) -> str:
    return translated(problem.summary)
