"""Matches between engines: the referee, the ratings and the record of the games."""
