"""The moving part of a figure, recorded as one small SVG layer per slider setting."""

import re
from collections.abc import Iterable
from io import StringIO

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

MOST_CHARACTERS = 30_000_000  # in all the layers, before they are compressed

_DEFINITIONS = re.compile(r"<defs>.*?</defs>", re.DOTALL)
_EXCESS = re.compile(r"(?<=\d\d\.\d)\d+")  # finer than a tenth of a point


class Layers(RendererSVG):
    """Records layers that share their markers, glyphs and clipping regions."""

    def __init__(self, fig: Figure) -> None:
        fig.set_dpi(72)  # SVG is measured in points
        self._stream = StringIO()
        self._layers: list[str] = []
        super().__init__(fig.bbox.width, fig.bbox.height, self._stream)
        self._shared = self._take()

    def open_group(self, s: str, gid: str | None = None) -> None:
        """Write no group: nothing refers to one."""

    def close_group(self, s: str) -> None:
        """Write no group: nothing refers to one."""

    def record(self, artists: Iterable[Artist]) -> None:
        """Add a layer that holds these artists."""
        for artist in artists:
            artist.draw(self)
        layer = self._take()
        self._shared += "".join(_DEFINITIONS.findall(layer))
        self._layers.append(_EXCESS.sub("", _DEFINITIONS.sub("", layer)))
        if sum(map(len, self._layers)) > MOST_CHARACTERS:
            raise ValueError("The moving part is too detailed: draw fewer points.")

    def finish(self) -> dict[str, object]:
        """Return the layers, with what a browser needs to place and draw them."""
        self.finalize()
        shared = "".join(_DEFINITIONS.findall(self._shared + self._take()))
        box = f"0 0 {self.width:g} {self.height:g}"
        return {"box": box, "shared": shared, "layers": self._layers}

    def _take(self) -> str:
        text = self._stream.getvalue()
        self._stream.seek(0)
        self._stream.truncate()
        return text
