"""`uv run python -m benchmarks [PART ...]` prints tables for docs/performance.md."""

import os
import platform
import sys

from . import growth, lessons, sliders, streaming

PARTS = {
    part.__name__.split(".")[1]: part for part in (sliders, lessons, streaming, growth)
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No benchmark is called {unknown.pop()}. Choose from: {', '.join(PARTS)}")
print(
    f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}"
)
for name in sys.argv[1:] or PARTS:
    print(f"\n{name}\n")
    PARTS[name].main()
