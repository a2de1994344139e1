"""The one place that sets up matplotlib: no display, no markup in text, repeatable files."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib.style
from matplotlib.figure import Figure

from mutacon.core.files import atomic_path

# The Okabe-Ito colours, which stay apart for colour-blind readers.
BLUE, ORANGE, GREEN, RED, GREY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#767676"

_STYLE = {
    "text.parse_math": False,  # "$5 to $6" in a user's sentence is not a formula
    "axes.prop_cycle": matplotlib.cycler(color=[BLUE, ORANGE, GREEN, RED, GREY]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "font.size": 9,
    "legend.frameon": False,
    "savefig.dpi": 110,
}


@contextmanager
def png_figure(target: Path | io.BytesIO, width: float = 6, height: float = 4) -> Iterator[Figure]:
    """A figure, sized in inches, that is saved to `target` as PNG when the block ends.

    It bypasses pyplot, so it needs no display and leaves the caller's own plots as they were.
    """
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message="Glyph .* missing from")
        figure = Figure(figsize=(width, height), layout="constrained")
        yield figure
        image = io.BytesIO() if isinstance(target, Path) else target
        figure.savefig(image, format="png", metadata={"Software": None})
    if isinstance(target, Path):
        with atomic_path(target) as temporary:
            temporary.write_bytes(image.getvalue())
