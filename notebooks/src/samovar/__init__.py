"""Runs Samovar, the heat and diffusion solver, and returns its results as xarray and pandas.

    run = samovar.run("conf/wall.conf", {"vars.outside": -20})
    run.summary["heat-flow"], run.fields.temperature, run.history

The names exported here are public. The modules that they come from are not.
"""

from samovar._errors import InvalidInputError, JvmOptionsWarning, NoAnswerError, SamovarError
from samovar._jobs import run, sweep
from samovar._results import Run, Sweep
from samovar._session import session

__all__ = [
    "InvalidInputError",
    "JvmOptionsWarning",
    "NoAnswerError",
    "Run",
    "SamovarError",
    "Sweep",
    "run",
    "session",
    "sweep",
]
