"""Words that a cell puts before the reader."""

from collections.abc import Mapping
from fractions import Fraction
from html import escape

from IPython.display import display

from nwod.text import markup
from nwod.text.numbers import percent

_BAR = "height: 0.7em; background-color: #2a86c4"


def say(words: str) -> None:
    still = {"text/html": markup.readout_html(words), "text/plain": markup.readout_text(words)}
    display(still, raw=True)


def is_original(inputs: object, original: object) -> bool:
    """Whether a chapter's inputs are those that its prose describes. If not, it says so."""
    if inputs != original:
        say(
            "**You have changed the inputs.** Every figure and table follows yours, "
            "but the prose describes the original."
        )
    return inputs == original


def finding(words: str, link: str, values: Mapping[str, Fraction | int]) -> None:
    """Show a sentence, linked from its **bold** part, over a bar for each value.

    As in `table`, a Fraction is a chance. A full bar is 100%, or the highest count.
    """
    text = {k: percent(v) if isinstance(v, Fraction) else str(v) for k, v in values.items()}
    most = max(1, *values.values())

    # Inline styles, since JupyterLab keeps no others in a notebook that it does not trust.
    def box(style: str, content: str = "") -> str:
        return f'<span style="display: inline-block; {style}">{content}</span>'

    def bar(label: str) -> str:
        length = box(f"width: {float(70 * values[label] / most):.1f}%; {_BAR}")
        value = box("width: 56%", f"{length} {escape(text[label])}")
        return f"<div>{box('width: 42%', escape(label))}{value}</div>"

    sentence = markup.sentence(words).replace("<strong>", f'<a href="{escape(link)}">', 1)
    sentence, bars = sentence.replace("</strong>", "</a>", 1), "".join(map(bar, values))
    picture = f'<div class="aside" style="max-width: 36em; margin-bottom: 1.6em">{bars}</div>'
    html = f'<div class="finding"><p style="margin: 0 0 0.3em">{sentence}</p>{picture}</div>'
    plain = f"{markup.readout_text(words)} {markup.readout_text(text)}"
    display({"text/html": html, "text/plain": plain}, raw=True)
