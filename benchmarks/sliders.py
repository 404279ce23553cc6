"""From a slider's move to the painted picture, in JupyterLab and on the page."""

import statistics

import nbformat
from nbformat.v4 import new_code_cell

from tests.browsing import (
    NOTEBOOKS,
    PAGES,
    isolated_page,
    jupyterlab,
    open_published,
    run_all_cells,
)

MOVES = 20

# The calculator's own view, shown the usual way.
PLAIN = """import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interactive

def plain(dice):
    figure, ax = plt.subplots(figsize=(5, 3))
    print(calculator(ax, dice, again=10, rote=False, edition=1))
    ax.set(xlabel="Successes", ylabel="Chance", xlim=(-0.7, 20.7), ylim=(0, 0.92))
    ax.legend(loc="upper right")
    plt.show()

interactive(plain, dice=IntSlider(5, 0, 30))"""

# A message posted from an animation frame arrives once that frame has been painted.
AFTER_PAINT = """const afterPaint = (work) => new Promise((done) => requestAnimationFrame(() => {
    const started = performance.now(), channel = new MessageChannel();
    work();
    channel.port1.onmessage = () => done(performance.now() - started);
    channel.port2.postMessage(0);
}));"""

LAB_MOVE = f"""async (handle, selector) => {{
    {AFTER_PAINT}
    const box = handle.closest(".jp-OutputArea"), old = box.querySelector(selector);
    const started = performance.now();
    const picture = await new Promise((done) => {{
        const watcher = new MutationObserver(() => {{
            const now = box.querySelector(selector);
            if (now && now !== old) {{ watcher.disconnect(); done(now); }}
        }});
        watcher.observe(box, {{ childList: true, subtree: true }});
        handle.dispatchEvent(new KeyboardEvent("keydown", {{ key: "ArrowRight", bubbles: true }}));
    }});
    await picture.decode?.();
    await afterPaint(() => {{}});
    return performance.now() - started;
}}"""

PAGE_MOVES = f"""async (slider) => {{
    {AFTER_PAINT}
    slider.closest("figure").scrollIntoView();
    const times = [], low = Number(slider.min), count = slider.max - low + 1;
    for (let move = 0; move < {MOVES}; move++) {{
        times.push(await afterPaint(() => {{
            slider.value = low + (slider.value - low + 1) % count;
            slider.dispatchEvent(new Event("input", {{ bubbles: true }}));
        }}));
    }}
    return times;
}}"""

WINDOW = {"viewport": {"width": 1280, "height": 1400}}


def in_jupyterlab(browser, folder):
    notebook = nbformat.read(NOTEBOOKS[0], 4)
    calculator = next(cell for cell in notebook.cells if cell.cell_type == "code")
    notebook.cells = [calculator, new_code_cell(PLAIN)]
    (folder / "notebooks").mkdir()
    nbformat.write(notebook, folder / "notebooks" / NOTEBOOKS[0].name)
    times = {"svg.nwod-chart": [], "img": []}
    with jupyterlab(folder) as address, isolated_page(browser, **WINDOW) as page:
        page.goto(address.format(""))
        run_all_cells(page)
        page.locator(".widget-output img").wait_for()
        for _ in range(MOVES):
            for handle, selector in zip(page.get_by_role("slider").all(), times):
                page.wait_for_timeout(300)
                times[selector].append(handle.evaluate(LAB_MOVE, selector))
    ours, plain = map(statistics.median, times.values())
    print(
        f"| JupyterLab, the calculator | {ours:.0f} ms against {plain:.0f} ms: "
        f"{plain / ours:.1f}x | 2.5x |"
    )


def on_the_page(browser, site):
    medians = {}
    with isolated_page(browser, **WINDOW) as page:

        def measure(figure):
            slider = figure.locator("input[type=range]").first
            return statistics.median(slider.evaluate(PAGE_MOVES))

        for name in PAGES:
            open_published(page, site / name)
            for figure in page.locator("figure:has(input[type=range])").all():
                medians[figure.get_attribute("id")] = measure(figure)
        largest = "?attribute_table.low=0&attribute_table.high=30&attribute_table.die=70"
        open_published(page, site / "07-attribute-table.html", largest)
        table = measure(page.locator("#attribute_table"))
    for label, taken in [
        ("the calculator", medians["calculator"]),
        (f"the slowest of {len(medians)} explorers", max(medians.values())),
        ("the largest attribute table, 31 by 31", table),
    ]:
        print(f"| Page, {label} | {taken:.1f} ms | 16.7 ms |")
