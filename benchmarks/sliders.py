"""From a slider's move to the painted picture, in JupyterLab and on the page."""

import statistics

from nbformat.v4 import new_code_cell

from tests.browsing import (
    NOTEBOOKS,
    PAGES,
    isolated_page,
    jupyterlab,
    open_published,
    run_all_cells,
    write_notebook,
)

MOVES = 20
WINDOW = {"viewport": {"width": 1280, "height": 1400}}

CALCULATOR = "from nwod.article import calculator\ncalculator()"
# The calculator's answer and chart, made the usual way.
PLAIN = """import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interactive
from nwod import pool

def plain(dice):
    roll, results = pool(dice), range(dice + 4)
    print(f"{float(roll.at_least(1)):.1%}")
    plt.figure(figsize=(5, 3))
    plt.bar(results, [float(roll.pmf(x)) for x in results])
    plt.show()

interactive(plain, dice=IntSlider(5, 0, 100))"""

# A message posted from an animation frame arrives once that frame has been painted.
HELPERS = """const afterPaint = (work) => new Promise((done) => requestAnimationFrame(() => {
    const started = performance.now(), channel = new MessageChannel();
    channel.port1.onmessage = () => done(performance.now() - started);
    work();
    channel.port2.postMessage(0);
}));
const slide = (slider, value) => {
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
};"""

LAB_MOVE = f"""async (handle, selector) => {{
    {HELPERS}
    const box = handle.closest(".jp-OutputArea"), old = box.querySelector(selector);
    const started = performance.now();
    const picture = await new Promise((done) => {{
        const watcher = new MutationObserver(() => {{
            const now = box.querySelector(selector);
            if (now && now !== old) {{ watcher.disconnect(); done(now); }}
        }});
        watcher.observe(box, {{ childList: true, subtree: true }});
        if (handle.type === "range") slide(handle, handle.valueAsNumber + 1);
        else handle.dispatchEvent(new KeyboardEvent("keydown", {{ key: "ArrowRight" }}));
    }});
    await picture.decode?.();
    await afterPaint(() => {{}});
    return performance.now() - started;
}}"""

# To and fro, between the slider's setting and its neighbour.
PAGE_MOVES = f"""async (slider) => {{
    {HELPERS}
    slider.closest("figure").scrollIntoView();
    const start = slider.valueAsNumber, other = start + (start > slider.min ? -1 : 1), times = [];
    for (let move = 0; move < {MOVES}; move++) {{
        times.push(await afterPaint(() => slide(slider, move % 2 ? start : other)));
        await new Promise((done) => setTimeout(done, 20));
    }}
    return times;
}}"""

TABLE_SIZE = {
    "roll": "dice=10 goal=3 again=9 rote=true",
    "contest": "question=contest dice=10 b.dice=8",
    "extended": "question=extended dice=8 goal=15",
    "fight": "question=fight dice=8 defense=2 b.dice=7 b.defense=2 b.weapon=2",
}
# Each is given to all three rolls.
HARDEST_ROLLS = [
    "dice=100 again=8 target=2 rote=true keep=best automatic=10 helpers=30,30,30,30,30,30",
    "dice=100 again=8 target=2 rote=true keep=worst ones_subtract=true",
    "dice=100 rote=true keep=best scores=-5" + ",5" * 19,
    "dice=100 rote=true scores=-1" + ",1" * 19 + " explode=" + ",".join(map(str, range(2, 21))),
    "dice=1 target=10 keep=worst ones_subtract=true",
    "dice=100 health=20 defense=20 armor=10 again=8 rote=true",
    "dice=1 health=20 defense=20 armor=10 weapon=10",
]
BUILDER = ["die=1000 low=-100 high=100", "die=1000 low=0 high=15 show=chance", "die=20"]


def in_jupyterlab(browser, folder):
    write_notebook(
        folder / "notebooks" / NOTEBOOKS[0].name, *map(new_code_cell, (CALCULATOR, PLAIN))
    )
    handles = {".nwod-plot svg": ".nwod-live [name=dice]", "img": ".noUi-handle"}
    times = {picture: [] for picture in handles}
    tall = {"viewport": {"width": 1280, "height": 2400}}
    with jupyterlab(folder) as address, isolated_page(browser, **tall) as page:
        page.goto(address.format(""))
        run_all_cells(page)
        page.locator(".widget-output img").wait_for()
        for _ in range(MOVES):
            for picture, handle in handles.items():
                page.wait_for_timeout(300)
                times[picture].append(page.locator(handle).evaluate(LAB_MOVE, picture))
    ours, plain = map(statistics.median, times.values())
    print(
        f"| JupyterLab, the calculator | {ours:.0f} ms against {plain:.0f} ms: "
        f"{plain / ours:.1f}x | 7x |"
    )


def on_the_page(browser, site):
    with isolated_page(browser, **WINDOW) as page:

        def measure(figure):
            slider = figure.locator("input[type=range]").first
            return statistics.median(slider.evaluate(PAGE_MOVES))

        def at(name, figure, settings):
            open_published(page, site / name, "?" + "&".join(f"{figure}.{s}" for s in settings))
            assert not page.locator(f"#{figure} .nwod-notice").inner_text()
            return measure(page.locator(f"#{figure}"))

        def report(label, taken, target=16.7):
            print(f"| Page, {label} | {taken:.1f} ms | {target} ms |")

        for question, link in TABLE_SIZE.items():
            usual = at(PAGES[0], "calculator", link.split())
            report(f"the calculator's {question} at table size", usual)
            asked = [f"question={question}", "goal=100", "rolls=30", "exceptional=20"]
            extremes = (
                [*asked, *(side + setting for side in ("", "b.", "c.") for setting in roll.split())]
                for roll in HARDEST_ROLLS
            )
            report("and at its extremes", max(at(PAGES[0], "calculator", s) for s in extremes), 100)
        explorers = []
        for name in PAGES:
            open_published(page, site / name)
            explorers += map(
                measure, page.locator("figure:has(.nwod-chart):has(input[type=range])").all()
            )
        report(f"the slowest of {len(explorers)} explorers", max(explorers))
        sizes = [at("07-attribute-table.html", "attribute_table", s.split()) for s in BUILDER]
        report("the table builder at its slowest size", max(sizes))
