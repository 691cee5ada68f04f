"""Checking a journal: its chain, its results, its seals, its sheets and its views."""

from tarry.journal.verify.run import Problem, Verdict, verify

__all__ = ["Problem", "Verdict", "verify"]
