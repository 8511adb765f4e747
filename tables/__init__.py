"""The output folder: its schemas, document ids, data files and commits."""
