"""The public API and the planners. It keeps no state and writes no reply."""
