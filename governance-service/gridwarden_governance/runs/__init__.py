"""One request, from the operator's words to the delivered reply."""
