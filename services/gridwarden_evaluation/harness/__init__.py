"""The stack that an evaluation starts for itself. Only here can a protection be turned off."""
