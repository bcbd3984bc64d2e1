"""What can go wrong, sorted as the command line's exit statuses sort it."""


class SamovarError(Exception):
    """A job ended without its result. If of no subclass, the trouble is with a device, the cluster, files or memory."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback: the message is complete, and our frames add nothing."""
        return f"{type(self).__name__}: {self}".splitlines()


class InvalidInputError(SamovarError, ValueError):
    """The case, an override or the folder is refused."""


class NoAnswerError(SamovarError):
    """A solve did not converge, or a deck failed its self-check."""


class JvmOptionsWarning(UserWarning):
    """A Spark session was started without the JVM options that a GPU needs."""


JAVA_ERRORS = {"samovar.api.InvalidInputException": InvalidInputError, "samovar.api.NoAnswerException": NoAnswerError}
