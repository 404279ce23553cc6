// The calculator: it turns the form's state into a question, and shows the answer.
import { el, makeTable, sentence } from "../parts/dom.js";
import { copyButton, csvButton } from "../parts/exports.js";
import { makeForm } from "../parts/form.js";
import { percent, percentNumber } from "../parts/numbers.js";
import { makePlot } from "../parts/plot.js";
import { answerTo } from "./answers.js";
import { makeInputs } from "./inputs.js";
import { pythonFor } from "./python.js";
import { questionOf } from "./question.js";
import { follow, inLink, tidy } from "./settings.js";
import { SPECS } from "./specs.js";

// Floats are good for about this many decimals of a percentage.
const CSV_PLACES = 6;

export function cellsAs(rows, write) {
  return rows.map((row) => row.map((cell) => (Array.isArray(cell) ? write(cell) : cell)));
}

export function calculator(root, _data, host) {
  const headline = el("div", { class: "nwod-answer", "aria-live": "polite" });
  const [lead, remarks] = ["lead", "remarks"].map((name) => el("div", { class: `nwod-${name}` }));
  const [summary, table] = [makeTable("Summary"), makeTable("Every chance")];
  const [python, copied] = [el("pre"), el("p", { class: "nwod-note", role: "status" })];
  const plot = makePlot();
  const form = makeForm(host.link, SPECS, draw, { follow, tidy, inLink });
  const inputs = makeInputs(form, root);
  let answer;

  function draw(values) {
    const { asked, looks } = questionOf(values);
    answer = answerTo(asked);
    inputs.show(asked, looks);
    headline.replaceChildren(sentence(answer.sentence));
    lead.replaceChildren(...(answer.lead ?? []).map(sentence));
    plot.draw({ ...answer.plot, description: "The tables below hold its values." });
    summary.show(cellsAs(answer.summary, percent));
    remarks.replaceChildren(...answer.remarks.map(sentence));
    table.show(cellsAs(answer.table, percent));
    python.textContent = pythonFor(asked, answer);
    return looks;
  }

  const csv = csvButton(() => {
    const write = (chance) => percentNumber(chance, CSV_PLACES);
    const [[first, ...titles], ...rows] = cellsAs(answer.table, write);
    const header = [first, ...titles.map((title) => `${title} (%)`)];
    return [`calculator-${form.values.question}`, [header, ...rows]];
  });
  const folded = (name, title, ...parts) =>
    el("details", { class: `nwod-${name}` }, el("summary", {}, title), ...parts);
  const tools = el("div", { class: "nwod-tools" }, form.toolbar(inputs.addRoll), inputs.extras);
  const details = el(
    "div",
    { class: "nwod-details" },
    form.field("reading"),
    plot.element,
    summary.element,
    form.field("exceptional"),
    remarks,
    folded("every", "Every chance, as a table", table.element, csv),
    folded(
      "python",
      "The same answer in Python, exactly",
      python,
      copyButton("Copy the code", () => python.textContent, copied),
      copied,
    ),
  );
  root.classList.add("nwod-calculator");
  const asking = el("div", { class: "nwod-asking" }, inputs.element, tools);
  const results = el("div", { class: "nwod-results" }, headline, lead, details);
  root.replaceChildren(form.notice, el("div", { class: "nwod-layout" }, asking, results));
  form.start();
  host.reveal?.();
}
