"""Set-up that the notebooks' kernels need as well as the tests."""

import os

# The workers already use every core, and more threads would only compete.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import matplotlib.font_manager  # noqa: F401  (so no lesson reports building its cache)
