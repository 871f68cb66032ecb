"""Keeps the store current from ENTSO-E, IPTO and Open-Meteo. See docs/feeds.md."""
