"""The calculator's controls, answer, link and Python call always agree."""

import random
import re

import pytest
from browsing import copied, import_modules, open_published, set_number
from playwright.sync_api import expect

from nwod import Fighter, fight, pool
from nwod.text.numbers import percent

# All that a reader can see of the state, folded away or not.
SEEN = """(root) => [
    [...root.querySelectorAll(".nwod-field :is(input, select), .nwod-tabs input")]
        .filter((c) => !c.closest(".nwod-field[hidden], .nwod-tabs[hidden], .nwod-inputs>[hidden]"))
        .map((c) => (c.type === "radio" ? c.checked : [c.name, c.value, c.checked].join()))
        .sort(),
    [...root.querySelectorAll(":is(.nwod-answer, .nwod-lead) strong")].map((s) => s.textContent),
    root.querySelector(".nwod-answer").textContent,
    root.querySelector(".nwod-python pre").textContent,
]"""

EACH_ALONE = f"""async (question) => {{
    const seen = {SEEN}, results = [];
    function opened(search) {{
        if (search) history.replaceState(null, "", search);
        const root = document.body.appendChild(document.createElement("div"));
        const link = {{ ...linkOf("calculator", ["calculator"]), onChange() {{}} }};
        calculator(root, {{}}, {{ link }});
        return root;
    }}
    const controls = (root) => [...root.querySelectorAll(".nwod-field :is(input, select)")]
        .filter((control) => !control.closest("[hidden]"));
    for (let i = 0; ; i++) {{
        document.body.replaceChildren();
        const root = opened(`?calculator.question=${{question}}`), control = controls(root)[i];
        if (!control) return results;
        const before = seen(root);
        if (control.type === "checkbox") control.checked = true;
        else if (control.options) control.selectedIndex = 1;
        else control.value = Number(control.value) + 1;
        control.dispatchEvent(new Event("input", {{ bubbles: true }}));
        results.push([control.name, before, seen(root), seen(opened())]);
    }}
}}"""


@pytest.mark.parametrize("question", ["roll", "contest", "extended", "race", "fight"])
def test_each_control_changed_alone_comes_back_from_the_link(page, question):
    import_modules(page, "calculator/calculator.js", "page/link.js")
    results = page.evaluate(EACH_ALONE, question)
    assert len(results) > 12
    for name, before, after, reopened in results:
        assert before != after == reopened, name


def printed_by(code, capsys):
    exec(code, {})
    return re.findall(r": (\S+)$", capsys.readouterr().out, re.M)


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_taps_keys_back_and_reload(page, front, seed, capsys):
    figure, rng, other = front(), random.Random(seed), page.context.new_page()

    def any_of(selector):
        figure.evaluate(
            "f => f.querySelectorAll('.nwod-inputs details').forEach(d => d.open = true)"
        )
        found = figure.locator(f"{selector}:visible")
        return found.nth(rng.randrange(found.count())) if found.count() else None

    def tap():
        others = "[type=checkbox], button:not(.nwod-unfold, [aria-label^=Save])"
        any_of(f".nwod-inputs :is({others})").click()

    def type_in():
        any_of("[type=text]").click()
        page.keyboard.type(rng.choice(["2", "3", "1+2", "125", "x", "0"]))
        page.keyboard.press("Tab")

    def choose():
        if select := any_of("select"):
            select.select_option(index=rng.randrange(select.locator("option").count()))

    def leave_and_come_back():
        page.evaluate("location.hash = 'Contents'")
        tap()
        page.go_back()

    def add_or_reset():
        any_of(":is(.nwod-tools, .nwod-inputs) > .nwod-toolbar button:not(:text('Copy'))").click()

    def ask():
        any_of(".nwod-inputs [type=radio]").check()

    moves = [tap, tap, type_in, type_in, choose, ask, ask, add_or_reset]
    for step in range(24):
        rng.choice([*moves, leave_and_come_back, page.reload])()
        seen = figure.evaluate(SEEN)
        other.goto(page.url if step % 6 else copied(page, figure, "Copy link"))
        assert other.locator("#calculator").evaluate(SEEN) == seen, page.url
        other.evaluate("history.replaceState(null, '', '?left')")
        assert printed_by(seen[-1], capsys) == seen[1], seen[-1]


def test_the_other_sides_health_survives_a_reload_at_once_and_back(page, front, site):
    figure = front("question=fight")
    for _ in range(2):
        figure.get_by_role("button", name="Health, less").last.click()
    for move in (page.reload, lambda: (page.goto("about:blank"), page.go_back())):
        move()
        expect(figure.locator("[name='b.health']")).to_have_value("5")
        won = percent(fight(Fighter(5), Fighter(5, 5)).win)
        expect(figure.locator(".nwod-answer strong").first).to_have_text(won)


@pytest.mark.parametrize(
    ("settings", "label", "text"),
    [
        ("question=fight", "Health", "25"),
        ("helpers=4,5,6", "Helpers", "10"),
        ("scores=-1,0,0,0,0,1,1,1,1,2", "Faces", "66"),
        ("question=fight a2.count=3", "How many", "4"),
    ],
)
def test_a_refused_value_changes_nothing(page, front, settings, label, text):
    figure = front(*settings.split())
    figure.evaluate("f => f.querySelector('.nwod-inputs details').open = true")
    figure.locator(".nwod-unfold[aria-expanded=false]").evaluate_all("all => all[0]?.click()")
    before = figure.evaluate(SEEN)
    figure.get_by_role("textbox", name=f"{label}, typed").first.click()
    page.keyboard.type(text)
    expect(figure.locator(".nwod-inputs .nwod-error")).to_contain_text("Nothing has changed")
    page.keyboard.press("Tab")
    assert figure.evaluate(SEEN) == before
    page.reload()
    assert figure.evaluate(SEEN) == before


def test_reset_and_remove_can_be_undone_and_a_double_tap_is_one(page, front):
    figure = front("dice=9", "b.dice=4", "c.dice=2", "goal=3")
    before = figure.evaluate(SEEN)
    for name in ("Reset", "Remove A"):
        figure.get_by_role("button", name=name).dblclick()
        assert figure.locator("[name$=rote]:checked").count() == 0
        assert figure.locator(".nwod-answer strong").count() == {"Reset": 1, "Remove A": 2}[name]
        figure.get_by_role("button", name="Undo").click()
        assert figure.evaluate(SEEN) == before


def test_each_question_keeps_its_own_goal(page, front):
    figure = front("goal=3")
    page.get_by_role("radio", name="Extended").check()
    expect(figure.locator("[name=goal]")).to_have_value("10")
    set_number(figure, "Goal", 15)
    page.get_by_role("radio", name="Fight").check()
    page.reload()
    for question, goal in [("Roll", "3"), ("Race", "10"), ("Extended", "15")]:
        page.get_by_role("radio", name=question, exact=True).check()
        expect(figure.locator("[name=goal]")).to_have_value(goal)


@pytest.mark.parametrize(
    "link",
    [
        "?Calculator.dice=7&CALCULATOR.Goal=3",
        "?calculator.dice=7&amp;calculator.goal=3",
        "?calculator.dice=7&amp%3Bamp;calculator.goal=3&utm_source=chat",
        "?calculator.dice=7%20&%20calculator.goal=3&calculator.rote=False",
        "?dice=7&goal=3",
        "?calculator.dice=7&calculator.dice=7&calculator.goal=3",
        "#calculator.dice=7&calculator.goal=3",
        "#calculator?calculator.dice=7&calculator.goal=3",
    ],
)
def test_a_link_as_people_paste_it_is_read_as_meant(page, site, link):
    open_published(page, site / "index.html", link)
    expect(page.locator(".nwod-answer strong")).to_have_text(percent(pool(7).at_least(3)))
    expect(page.locator(".nwod-notice")).to_have_text("")
    set_number(page, "Dice", 8)
    page.reload()
    expect(page.locator(".nwod-answer strong")).to_have_text(percent(pool(8).at_least(3)))


@pytest.mark.parametrize(
    ("name", "link", "words"),
    [
        ("index.html", "?calculator.dice=6&calculator.dice=7", "dice=6, since dice is given again"),
        ("index.html", "?calcuator.dice=7", "calcuator.dice=7, which is not one of"),
        ("index.html", "?count=5&a2.count=4&question=fight", "over 6 fighters"),
        ("index.html", "?botch=no+hits", "botch, which needs scores"),
        ("03-reading-the-odds.html", "?size=9", "names no figure: write odds.size"),
    ],
)
def test_a_link_that_cannot_be_read_as_meant_says_so(page, site, name, link, words):
    open_published(page, site / name, link)
    expect(page.locator(".nwod-notice").first).to_contain_text(words)


def test_any_key_of_a_second_roll_brings_it_in(page, front):
    chances = [percent(pool(5, rote=rote).at_least(1)) for rote in (False, True)]
    expect(front("b.rote=true").locator(".nwod-answer strong")).to_have_text(chances)
