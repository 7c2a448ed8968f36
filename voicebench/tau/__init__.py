"""The official tau-bench file formats."""
