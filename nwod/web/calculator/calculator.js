// The calculator's interface. It asks answers.js, and shows what comes back.
import { button, el, makeTable, sentence } from "../parts/dom.js";
import { copyButton, csvButton } from "../parts/exports.js";
import { makeForm } from "../parts/form.js";
import { percent, percentNumber } from "../parts/numbers.js";
import { makePlot } from "../parts/plot.js";
import { answerTo } from "./answers.js";
import { rollPanel } from "./panel.js";
import { pythonFor } from "./python.js";
import { inLink, questionOf, repair, SIDES, SPECS, sideDefaults, sideValues } from "./settings.js";

// Floats are good for about this many decimals of a percentage.
const CSV_PLACES = 6;
const ASKED_BY = {
  goal: ["roll", "extended"],
  rolls: ["extended"],
  exceptional: ["roll"],
  reading: ["roll", "contest"],
};

export function cellsAs(rows, write) {
  return rows.map((row) => row.map((cell) => (Array.isArray(cell) ? write(cell) : cell)));
}

export function calculator(root, _data, host) {
  const headline = el("div", { class: "nwod-answer", "aria-live": "polite" });
  const [summary, table] = [makeTable("Summary"), makeTable("Every chance")];
  const remarks = el("div", { class: "nwod-remarks" });
  const python = el("pre");
  const plot = makePlot();
  let asked;
  let answer;

  const form = makeForm(host.link, SPECS, draw, { repair, inLink });
  const asks = Object.fromEntries(Object.keys(ASKED_BY).map((key) => [key, form.field(key)]));
  const panels = SIDES.map((_, place) => rollPanel(form, place, () => removeRoll(place)));
  const adding = button("Add a roll", addRoll);

  // A contest's second roll has no key of its own until it is touched.
  function spelledOut() {
    return Object.fromEntries(
      asked.sides.map(({ dice }, i) => [`${SIDES[i]}dice`, form.values[`${SIDES[i]}dice`] ?? dice]),
    );
  }

  function addRoll() {
    const side = SIDES[asked.sides.length];
    form.set({ ...spelledOut(), ...sideValues(form.values, "", side) });
    panels[asked.sides.length - 1].element.querySelector("input").focus();
  }

  function removeRoll(place) {
    const moved = SIDES.slice(place + 1).map((side, i) =>
      sideValues(form.values, side, SIDES[place + i]),
    );
    form.set(Object.assign({}, ...moved, sideDefaults(SIDES.at(-1))));
    adding.focus();
  }

  function draw(values) {
    const found = questionOf(values);
    asked = found.asked;
    answer = answerTo(asked);
    for (const panel of panels) panel.show(asked, found.overruled);
    for (const [key, questions] of Object.entries(ASKED_BY))
      asks[key].hidden = !questions.includes(asked.question);
    adding.hidden = asked.question === "fight" || asked.sides.length === SIDES.length;
    headline.replaceChildren(sentence(answer.sentence));
    plot.draw({ ...answer.plot, description: "The table below holds its values." });
    summary.show(cellsAs(answer.summary, percent));
    remarks.replaceChildren(...answer.remarks.map(sentence));
    table.show(cellsAs(answer.table, percent));
    python.textContent = pythonFor(asked);
    return found.overruled;
  }

  const csv = csvButton(() => {
    const [[first, ...titles], ...rows] = cellsAs(answer.table, (chance) =>
      percentNumber(chance, CSV_PLACES),
    );
    return [
      `calculator-${asked.question}`,
      [[first, ...titles.map((title) => `${title} (%)`)], ...rows],
    ];
  });
  const copied = el("p", { class: "nwod-note", role: "status" });
  root.classList.add("nwod-calculator");
  root.replaceChildren(
    form.notice,
    form.field("question"),
    ...panels.map(({ element }) => element),
    el("div", { class: "nwod-controls" }, asks.goal, asks.rolls),
    headline,
    form.toolbar(adding),
    asks.reading,
    plot.element,
    el(
      "div",
      { class: "nwod-columns" },
      el("div", {}, summary.element, asks.exceptional, remarks),
      el("div", {}, table.element, csv),
    ),
    el(
      "details",
      { class: "nwod-python" },
      el("summary", {}, "The same answer in Python, exactly"),
      python,
      copyButton("Copy the code", () => python.textContent, copied),
      copied,
    ),
  );
  form.start();
  host.reveal?.();
}
