"""The calculator's interface, as a player uses it."""

import csv

import pytest
from browsing import copied, downloaded, isolated_page, open_published, set_number, slider
from playwright.sync_api import expect

from nwod import Die, Fighter, best_of, best_of_two, contest, extended, fight, pool, teamwork
from nwod.text.numbers import decimal, percent


@pytest.fixture
def front(page, site):
    def open_at(*settings):
        query = "&".join(f"calculator.{setting}" for setting in settings)
        open_published(page, site / "index.html", f"?{query}")
        return page.locator("#calculator")

    return open_at


def roll(page, name="A"):
    return page.get_by_role("group", name=f"Roll {name}")


def answer_is(page, *chances):
    bold = page.locator(".nwod-answer strong")
    expect(bold).to_have_text([c if isinstance(c, str) else percent(c) for c in chances])


def summary_is(page, exact):
    chances = [
        exact.dramatic_failure,
        exact.pmf(0) - exact.dramatic_failure,
        exact.at_least(1),
        exact.at_least(1) - exact.at_least(5),
        exact.at_least(5),
    ]
    cells = page.get_by_role("table", name="Summary").locator("tbody td").all_text_contents()
    assert cells[:6] == [*map(percent, chances), decimal(exact.mean())]


def test_a_phones_first_screen_asks_and_answers(page, front):
    # What Safari leaves of a 375 by 667 screen.
    page.set_viewport_size({"width": 375, "height": 550})
    front()
    controls = [page.locator(f"[name={key}]") for key in ("dice", "again", "rote", "goal")]
    answer = page.locator(".nwod-answer")
    for part in (*controls, answer):
        expect(part).to_be_in_viewport(ratio=1)
    goal = controls[-1].bounding_box()
    assert goal["y"] + goal["height"] <= answer.bounding_box()["y"]
    for _ in range(2):
        roll(page).get_by_role("button", name="Dice, more").click()
        page.get_by_role("button", name="Goal, more").click()
    chance = percent(pool(7).at_least(3))
    expect(answer).to_have_text(f"With 7 dice, you get at least 3 successes {chance} of the time.")


def test_by_keyboard(page, front):
    front()
    slider(roll(page), "Dice").press("ArrowRight")
    for key in ["Tab", "Tab", "ArrowDown", "Tab", "Space", "Tab", "Tab", "ArrowRight"]:
        page.keyboard.press(key)
    answer_is(page, pool(6, again=9, rote=True).at_least(2))
    slider(roll(page), "Dice").press("Home")
    expect(slider(roll(page), "Dice")).to_have_attribute("aria-valuetext", "chance die")
    page.get_by_role("radio", name="Roll", exact=True).press("ArrowRight")
    expect(page.locator(".nwod-answer[aria-live]")).to_contain_text("Who wins")


@pytest.mark.parametrize(
    ("settings", "exact"),
    [
        ("dice=7 again=9 rote=true edition=2", pool(7, again=9, rote=True)),
        ("dice=12 again=None rote=true edition=1", pool(12, again=None, rote=True)),
        ("dice=0 again=8 rote=true edition=2", pool(0, rote=True, edition=2)),
        ("dice=0 again=None rote=false edition=1", pool(0, again=None)),
    ],
)
def test_released_links_show_the_same_numbers(page, front, settings, exact):
    front(*settings.split())
    summary_is(page, exact)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ("dice=400 again=8", "dice=400, which must be a whole number from 0 to 100"),
        ("dice=2.5 rote=perhaps again=8", "rote=perhaps"),
        ("dice=%E0%A4 edition again=8", "edition="),
        ("scores=0,0,0,0 again=8", "needs a face that scores"),
        ("<b>x</b>=1 again=8", "<b>x</b>=1"),
    ],
)
def test_a_damaged_link_gets_a_notice_and_keeps_the_rest(page, front, settings, named):
    front(*settings.split())
    expect(page.locator(".nwod-notice")).to_contain_text(named)
    summary_is(page, pool(5, again=8))


def test_a_bad_entry_gets_a_message_beside_it_and_loses_nothing(page, front):
    figure = front("dice=9", "rote=true")
    for text in ("101", "3.5", "many"):
        set_number(roll(page), "Dice", text)
        expect(roll(page).locator(".nwod-error")).to_contain_text("from 0 to 100")
    set_number(figure, "Goal", 4)
    answer_is(page, pool(9, rote=True).at_least(4))
    set_number(roll(page), "Dice", 100)
    expect(roll(page).locator(".nwod-error")).to_have_count(0)
    answer_is(page, ">99.9%")


def test_more_rules_are_one_tap_away_and_named_when_closed(page, front):
    figure, a = front("goal=4"), roll(page)
    a.get_by_text("More rules").click()
    set_number(a, "Target", 7)
    set_number(a, "Helpers", 2)
    set_number(a, "Helper 2’s dice", 0)
    set_number(a, "Automatic successes", 1)
    a.locator("[name=keep]").select_option("best")
    exact = best_of_two(teamwork(5, [pool(3), pool(0)], target=7)) + 1
    answer_is(page, exact.at_least(4))
    expect(a.locator("summary")).to_contain_text("target 7, helpers 3, 0, best of two")
    expect(a.get_by_label("1s cancel successes")).to_be_disabled()
    expect(a.get_by_label("1s cancel successes")).to_have_accessible_description(
        "Teamwork has no rule for cancelling 1s."
    )
    figure.get_by_text("The same answer in Python").click()
    *lines, last = copied(page, figure, "Copy the code").splitlines()
    exec("\n".join(lines), names := {})
    assert eval(last, names) == exact.at_least(4)


def test_a_die_of_the_readers_own(page, front):
    front("goal=3")
    a = roll(page)
    a.get_by_text("More rules").click()
    presets = {
        "10s count double": Die([0] * 7 + [1, 1, 2]),
        "old World of Darkness": Die([-1, 0, 0, 0, 0, 1, 1, 1, 1, 1], botch="no hits"),
        "a d6 pool": Die([0, 0, 0, 0, 1, 1]),
    }
    for name, die in presets.items():
        a.get_by_label("Die", exact=True).select_option(name)
        summary_is(page, die.pool(5))
    a.get_by_role("button", name="Face 6 scores 1").click()
    set_number(a, "Faces", 8)
    answer_is(page, Die([0] * 6 + [1, 1], explode=[8]).pool(5).at_least(3))
    expect(a.get_by_label("Again")).to_be_disabled()


def test_three_rolls_serve_every_question(page, front):
    figure = front("dice=7", "goal=3")
    for name, dice in [("B", 5), ("C", 9)]:
        figure.get_by_role("button", name="Add a roll").click()
        set_number(roll(page, name), "Dice", dice)
    a, b, c = rolls = pool(7), pool(5), pool(9)
    answer_is(page, *(each.at_least(3) for each in rolls))
    page.get_by_role("radio", name="Extended").check()
    expect(slider(figure, "Rolls")).to_have_value("7")
    set_number(figure, "Goal", 15)
    answer_is(page, *(extended(each, 15, 7) for each in rolls))
    page.get_by_role("radio", name="Contest").check()
    wins = [contest(x, best_of(y, z)).win for x, y, z in [(a, b, c), (b, a, c), (c, a, b)]]
    answer_is(page, *wins, 1 - sum(wins))
    figure.get_by_role("button", name="Remove roll B").click()
    result = contest(a, c)
    answer_is(page, result.win, result.lose, result.tie)
    page.get_by_role("radio", name="Fight").check()
    set_number(roll(page), "Armor", 2)
    set_number(roll(page, "B"), "Health", 9)
    roll(page).get_by_label("Edition").select_option("2")
    result = fight(Fighter(7, armor=2), Fighter(9, health=9), edition=2)
    answer_is(page, result.win, decimal(result.mean_turns))


def test_copy_link_reset_and_csv(page, front):
    figure = front("question=contest", "dice=8", "b.dice=4", "b.scores=0,0,1,2", "b.rote=true")
    set_number(roll(page), "Dice", 3)
    link, answer = copied(page, figure, "Copy link"), page.locator(".nwod-answer").inner_text()
    figure.get_by_role("button", name="Reset").click()
    answer_is(page, pool(5).at_least(1))
    page.wait_for_function("location.search === ''")
    header, *rows = csv.reader(downloaded(page, figure).splitlines())
    assert header == ["Successes", "Exactly (%)", "At least (%)"]
    exact = [[str(x), 100 * pool(5).pmf(x), 100 * pool(5).at_least(x)] for x in range(8)]
    for (label, *cells), (x, *chances) in zip(rows[:-1], exact, strict=True):
        assert label == x and [*map(float, cells)] == pytest.approx(chances, abs=1e-6)
    page.goto(link)
    assert page.locator(".nwod-answer").inner_text() == answer


def test_the_chart_fits_its_data_and_a_tap_gives_a_value(browser, site):
    with isolated_page(browser, has_touch=True) as page:
        open_published(page, site / "index.html", "?calculator.dice=100")
        area, bars = page.locator(".nwod-area"), page.locator("path.nwod-bars").last
        room, used = area.bounding_box(), bars.bounding_box()
        assert used["height"] > 0.7 * room["height"] and used["width"] > 0.9 * room["width"]
        area.tap()
        where, value = page.locator(".nwod-tip").inner_text().split("\n")
        assert value == f"Exactly: {percent(pool(100).pmf(int(where.split()[-1])))}"


def test_without_javascript_it_is_the_default_rolls_table(browser, page, site, front):
    live = front().locator(".nwod-answer").inner_text()
    with isolated_page(browser, java_script_enabled=False) as plain:
        plain.goto((site / "index.html").as_uri())
        expect(plain.locator("#calculator")).to_contain_text(live)
        expect(plain.locator("#calculator table")).to_contain_text(percent(pool(5).at_least(3), 2))
