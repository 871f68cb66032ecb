"""Scores a file of a user's own requests, each labelled with its right reading."""
