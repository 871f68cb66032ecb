"""CGMES, UCTE-DEF and PSS/E: pypowsybl reads the files, and its tables become a network."""
