"""Facts, and the replies that are written from them."""
