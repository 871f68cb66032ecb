"""G3: proposals, their tokens, the operator's decision, and their recorded end."""
