# The readers that the tests hold the result files to, what the notebooks need, and the checkers of the Python files.
# PySpark doubles as a real Spark distribution. It runs on the machine's JDK.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - setuptools
  - numpy
  - pandas
  - xarray
  - zarr
  - vtk-base
  - pyspark=4.1
  # For Spark Connect. Without these versions, the solver searches for minutes for a set that suits VTK too.
  - grpcio=1.78.1
  - grpcio-status=1.78.1
  - libabseil=20260107
  - libprotobuf=6.33.5
  - pyarrow=24
  - googleapis-common-protos
  - zstandard
  - matplotlib-base
  - nbclient
  - ipykernel
  - pytest
  - ruff
  - mypy
  - pandas-stubs
