"""Pictures of dice: a die's faces, dice for the reader to throw, and the parts of a diagram."""

from html import escape
from typing import Any

from IPython.display import display
from matplotlib.axes import Axes

from nwod import checks
from nwod.article import controls
from nwod.article.charts.chart import GREY, Chart
from nwod.article.notes import say
from nwod.article.stage import Figure, present_html
from nwod.dice import display as roll_display
from nwod.dice.die import Die
from nwod.text import markup
from nwod.text.rows import html_table

_STANDARD = (10, 8, 10)
_MOST_THROWN, _MOST_FACES = 10, 20
# A face's words and colours, by whether it succeeds and whether it explodes.
_KINDS = [
    ("fail", "#e4e0d8", "#000"),
    ("succeed", "#0072b2", "#fff"),
    ("succeed and explode", "#b84f00", "#fff"),
]


def choose_die(size: int, target: int, again: int) -> Die:
    """Show and return the die that succeeds from `target` up, and explodes from `again` up.

    For a die that the article's derivation does not cover, it says why and gives the standard one.
    """
    problem = _not_covered(size, target, again)
    if problem:
        size, target, again = _STANDARD
        say(f"**This chapter cannot use that die:** {problem}. It goes on with the standard die.")
    kinds = [(face >= target) + (face >= again) for face in range(1, size + 1)]
    # Inline styles, since JupyterLab keeps no others in a notebook that it does not trust.
    faces = "".join(
        f'<span style="display: inline-block; width: 1.5em; margin: 1px; line-height: 1.5; '
        f"text-align: center; border-radius: 5px; background-color: {_KINDS[kind][1]}; "
        f'color: {_KINDS[kind][2]}">{face}</span>'
        for face, kind in enumerate(kinds, 1)
    )
    counts = ", ".join(f"{kinds.count(kind)} to {words}" for kind, (words, *_) in enumerate(_KINDS))
    text = f"A d{size}’s faces: {counts}."
    html = f'<div>{faces}</div><p class="aside">{escape(text)}</p>'
    display({"text/html": html, "text/plain": text}, raw=True)
    if (size, target, again) != _STANDARD:
        say(
            "**This is not the standard die.** The results follow it, "
            "but the prose describes the standard die."
        )
    return _die(size, target, again)


def _die(size: int, target: int, again: int) -> Die:
    return Die([int(face >= target) for face in range(1, size + 1)], range(again, size + 1))


def _not_covered(size: int, target: int, again: int | None) -> str:
    try:
        size = checks.whole("size", size, 2, checks.MAX_FACES)
        if checks.whole("target", target, 1, size) == 1:
            return "a target of 1 leaves no face to fail, so use a target of 2 or more"
        if again is None or checks.whole("again", again) > size:
            return (
                "the derivation is about exploding dice, and this one never explodes, so use an "
                f"again number of {size} or less. The calculator takes dice that do not explode"
            )
    except (TypeError, ValueError) as error:
        return str(error)
    if again < target:
        return f"only a success can explode, so use an again number of {target} or more"
    return ""


def throw_dice(name: str, caption: str, die: Die, dice: int = 1) -> None:
    """Show dice for the reader to throw, with a tally that settles on the exact chances.

    A die of the kind that `choose_die` gives can be changed there too.
    """
    fields = {"dice": controls.Slider("Dice", 1, _MOST_THROWN, dice)}
    if not isinstance(die, Die):
        raise TypeError(f"die must be a Die, such as Die([0, 1]), not {checks.shown(die)}")
    size, target, again = len(die.scores), die.scores.count(0) + 1, min(die.explode, default=0)
    if not _not_covered(size, target, again) and die == _die(size, target, again):
        most = max(size, _MOST_FACES)
        fields["size"] = controls.Slider("Faces", 2, most, size)
        fields["target"] = controls.Slider("Succeeds from", 2, most, target)
        fields["again"] = controls.Slider("Explodes from", 2, most, again)
    roll = die.pool(dice)
    table = html_table(roll_display.rows(roll), roll_display.title(roll))
    data = {
        "controls": controls.specs(fields),
        "die": {"scores": die.scores, "explode": die.explode},
    }
    figure = Figure(
        name, "Figure", caption, markup.scrolling(table, "Every chance"), "throws", data
    )
    present_html(figure, f"{controls.in_words(fields)}; {die!r}")


def diagram(width: float, height: float) -> Chart:
    """Blank axes from 0 to `width` and from 0 down to `height`, in units that are square."""
    blank: dict[str, Any] = {"frame_on": False, "xticks": [], "yticks": []}
    return Chart("", "", (0, width), (height, 0), y="number", height=5 * height / width, **blank)


def die_face(ax: Axes, x: float, y: float, text: str, color: str) -> None:
    """A tile with a number or a few words on it."""
    # White would be hard to read on grey, so that tile is paler and its words are black.
    face, ink = ("#e4e4e4", "#000000") if color == GREY else (color, "#ffffff")
    tile = {"boxstyle": "round,pad=0.3", "facecolor": face, "linewidth": 0}
    ax.text(x, y, text, ha="center", va="center", color=ink, weight="bold", bbox=tile)
