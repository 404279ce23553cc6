"""The files that every page shares: styles, script and the maths font."""

import io
import logging
import unicodedata
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import matplotlib
from fontTools import subset
from fontTools.ttLib import TTFont

from nwod.article import bundle
from nwod.publish.templates import HERE

NAMES = ("nwod.css", "nwod.js", "maths.woff", "font-licence.txt")

_FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"
# Browsers draw these without their appearing in a formula's text.
_ALWAYS = "√ \u00a0x()"


def assets(maths: str) -> dict[str, bytes]:
    """`maths` is the text of all the formulas."""
    styles = (HERE / "site.css").read_bytes() + (bundle.HERE / "figures.css").read_bytes()
    script = f'"use strict";{{\n{bundle.joined(HERE / "scripts" / "page.js")}}}'
    with TTFont(distribution("ziamath").locate_file(_FONT), recalcTimestamp=False) as font:
        licence = _licence(font)
        return dict(zip(NAMES, [styles, script.encode(), _cut(font, maths), licence.encode()]))


def _licence(font: TTFont) -> str:
    # The font's own copyright, trademark and licence notices.
    notices = "\n\n".join(str(font["name"].getDebugName(entry)) for entry in (0, 7, 13))
    # The font only names its licence. Matplotlib has the full text, for the older STIX fonts.
    older = Path(matplotlib.get_data_path(), "fonts", "ttf", "LICENSE_STIX").read_text("utf-8")
    licence = older[older.index("SIL OPEN FONT LICENSE") :]
    return f"maths.woff is STIX Two Math, cut to the characters used.\n\n{notices}\n\n{licence}"


@cache
def _italics() -> dict[str, str]:
    """Letter -> the mathematical italic that a browser puts in its place."""
    styled = ["ℎ", *map(chr, range(0x1D400, 0x1D800))]
    return {
        chr(int(unicodedata.decomposition(letter).split()[1], 16)): letter
        for letter in styled
        if unicodedata.name(letter, "").startswith(("MATHEMATICAL ITALIC", "PLANCK"))
    }


def _cut(font: TTFont, maths: str) -> bytes:
    used = set(maths + _ALWAYS)
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    # These features pick the forms for superscripts, accents and dotless letters.
    options = subset.Options(layout_features=["ssty", "flac", "dtls", "kern"], hinting=False)
    cutter = subset.Subsetter(options)
    cutter.populate(text="".join(used | {_italics().get(letter, letter) for letter in used}))
    cutter.subset(font)
    font.flavor, out = "woff", io.BytesIO()
    font.save(out)
    return out.getvalue()
