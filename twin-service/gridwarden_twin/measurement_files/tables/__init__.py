"""The one place where a grid of text becomes headings, times and numbers."""
