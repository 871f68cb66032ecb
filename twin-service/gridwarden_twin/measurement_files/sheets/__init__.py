"""CSV, workbooks and Parquet, each brought to the same grid of text."""
