"""Runs the suite under each configuration of a matrix, and resumes after a stop."""
