# The readers that the tests hold the result files to, and the checkers of the Python files.
channels:
  - conda-forge
dependencies:
  - python
  - numpy
  - xarray
  - zarr
  - vtk-base
  - ruff
  - mypy
