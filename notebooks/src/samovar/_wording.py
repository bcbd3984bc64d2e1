"""Samovar words its messages for the command line. This rewords them for a caller in Python."""

import re

CASE = "case.conf"
STAGING_PREFIX = ".samovar-inputs-"

_MENTION = re.compile(
    rf"(?:(?:\w+:)?/[^\n'\"]*?/)?{re.escape(STAGING_PREFIX)}[0-9a-f]{{32}}/({re.escape(CASE)}(?::\d+)?)?"
)


def without_staging(text: str) -> str:
    """A text of Samovar's, less the folder that the user never saw. An array is then named by its key."""
    return _MENTION.sub(lambda mention: "the case" if mention[1] else "", text)


def in_pythons_words(message: str) -> str:
    return without_staging(message).replace("--overwrite", "overwrite=True").replace("with --out", "with out=")
