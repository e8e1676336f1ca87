"""Teach the games: lessons, puzzles, verdicts on moves, and the review of a game."""
