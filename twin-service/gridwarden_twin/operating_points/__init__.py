"""From measured series to what each element of the network injects."""
