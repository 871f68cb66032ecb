"""How much a file may hold. Ten years of quarter-hourly generation is about 70 MB of CSV."""

MAX_FILE_BYTES = 128 * 2**20
