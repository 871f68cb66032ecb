"""What studies found wrong, until an operator acknowledges it."""
