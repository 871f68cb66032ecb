"""A made-up but plausible Greek data set, so that the product can be tried without any files."""
