"""What the services say to each other and to their callers. Imports nothing else of ours."""
