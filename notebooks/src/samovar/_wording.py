"""Samovar words its messages for the command line. This rewords them for a caller in Python."""

from samovar._staging import without_staging


def in_pythons_words(message: str) -> str:
    return without_staging(message).replace("--overwrite", "overwrite=True").replace("with --out", "with out=")
