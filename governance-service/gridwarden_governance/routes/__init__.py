"""Thin routes. Each takes its caller as a typed parameter."""
