// The attribute table's builder. Its arithmetic is in whole numbers, as in nwod/table.py.
import { button, el, makeTable, sentence, showValues } from "../parts/dom.js";
import { copyButton, csvButton, markdownTable } from "../parts/exports.js";
import { makeForm } from "../parts/form.js";
import { decimal, percent, percentNumber, points, range } from "../parts/numbers.js";

// The widest table that is written out in numbers, and the room that a number needs, in ems.
const MOST_COLUMNS = 16;
const CELL_EMS = 2;

function rollTable({ die, low, high, rounding, band }) {
  const span = high - low;
  const offset = (die + 2) * span + { floor: 0, nearest: span, ceil: 2 * span - 1 }[rounding];
  const [slope, divisor] = [die - 1 - 2 * band, 2 * span];
  // One roll for each diagonal, from the bottom-left corner to the top-right.
  const diagonals = range(-span, span).map((lead) => Math.floor((offset + lead * slope) / divisor));
  return { die, low, high, band, span, offset, slope, divisor, diagonals };
}

function chanceOf({ die }, needed) {
  return [(die - needed + 1) / die, (needed - 1) / die];
}

function brokenPromises({ die, band, span, diagonals }) {
  const broken = [];
  if (die % 2) {
    broken.push("**Odd die:** its faces do not split in half, so an even match is not 50%.");
  }
  if (new Set(diagonals).size < diagonals.length) {
    broken.push(
      "**Repeated values:** some points of difference change nothing. " +
        `The smallest even die for this range is a d${2 * (span + band) + 2}.`,
    );
  }
  if (diagonals.at(-1) > die - band) {
    broken.push(
      `**A corner on the critical:** the hardest cell needs a ${diagonals.at(-1)}. ` +
        "Round down to avoid it.",
    );
  }
  return broken;
}

function tableFigures(table) {
  const { die, span, diagonals } = table;
  const cells = (span + 1) ** 2;
  const faces = diagonals.reduce(
    (sum, needed, i) => sum + (die + 1 - needed) * (span + 1 - Math.abs(i - span)),
    0,
  );
  return {
    Step: decimal(table.slope / table.divisor),
    Corners: `${diagonals[0]} and ${diagonals.at(-1)}`,
    "Even match": percent(chanceOf(table, diagonals[span])),
    "Tilt to success": points((2 * faces - die * cells) / (2 * die * cells), 2),
  };
}

// The nearest settings that make a table, and a note on each that had to give way.
function workable(values, names) {
  const overruled = {};
  if (values.high <= values.low) {
    const note = `This must be above the lowest, so the table ends at ${values.low + 1}.`;
    overruled.high = { note, used: values.low + 1 };
  }
  const widest = Math.floor(values.die / 2) - 1;
  if (values.band > widest) {
    overruled.band = {
      note: `A d${values.die} has room for ${widest}, so that is used.`,
      used: widest,
    };
  }
  const used = Object.fromEntries(Object.entries(overruled).map(([key, { used }]) => [key, used]));
  const table = rollTable({ ...values, ...used });
  let labels = names[values.names];
  if (labels && labels.length !== table.span + 1) {
    overruled.names = { note: `These names need a range of ${labels.length} values.` };
    labels = undefined;
  }
  const numbers = range(table.low, table.high).map(String);
  return { table, overruled, named: Boolean(labels), labels: labels ?? numbers, show: values.show };
}

function gridRows({ table, labels, show }, corner) {
  const texts = table.diagonals.map((needed) =>
    show === "needed" ? String(needed) : percentNumber(chanceOf(table, needed), 1),
  );
  const row = (label, y) => [label, ...texts.slice(table.span - y, 2 * table.span - y + 1)];
  return [[corner, ...labels], ...labels.map(row)];
}

function shadesOf(table, [unlikely, even, likely]) {
  return table.diagonals.map((needed) => {
    const lean = 2 * chanceOf(table, needed)[0] - 1;
    const end = lean > 0 ? likely : unlikely;
    return even.map((start, i) => Math.round(start + (end[i] - start) * Math.abs(lean)));
  });
}

function showNumbers({ table, show }, view, shades) {
  show(gridRows(view, ""));
  table.className = view.named ? "nwod-grid nwod-named" : "nwod-grid";
  const colours = shades.map((shade) => `rgb(${shade})`);
  for (const [y, row] of [...table.tBodies[0].rows].entries()) {
    for (const [x, cell] of [...row.cells].slice(1).entries()) {
      cell.style.backgroundColor = colours[view.table.span + x - y];
    }
  }
}

function paintHeatMap(canvas, { span }, shades) {
  canvas.width = canvas.height = span + 1;
  const strip = Uint8ClampedArray.from(shades.flatMap((shade) => [...shade, 255]));
  const image = new ImageData(span + 1, span + 1);
  for (let y = 0; y <= span; y++) {
    image.data.set(strip.subarray(4 * (span - y), 4 * (2 * span - y + 1)), 4 * y * (span + 1));
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

export function builder(root, { controls, presets, names, titles, corner, colours, code }, host) {
  const readout = el("div", { class: "nwod-readout", "aria-live": "polite" });
  const axes = el("p", { class: "nwod-axes" });
  const numbers = makeTable("Attribute table");
  const canvas = el("canvas", { role: "img", "aria-label": "Heat map of the table’s chances" });
  const heatMap = el("div", { class: "nwod-heat" }, canvas);
  let view;
  // Until the figure is laid out, assume a phone.
  let columns = 9;

  const hideTip = showValues(heatMap, (across, down) => {
    const { table, labels } = view;
    const [x, y] = [across, down].map((at) =>
      Math.max(0, Math.min(table.span, Math.floor(at * labels.length))),
    );
    const needed = table.diagonals[table.span + x - y];
    const text = `${labels[y]} against ${labels[x]}\nNeeds ${needed}: ${percent(chanceOf(table, needed))}`;
    return { x: (x + 0.5) / labels.length, y: y / labels.length, text };
  });

  function drawTable() {
    const { table, labels } = view;
    const shades = shadesOf(table, colours);
    const fits = labels.length <= (view.named ? MOST_COLUMNS : columns);
    [numbers.element.hidden, heatMap.hidden] = [!fits, fits];
    if (fits) showNumbers(numbers, view, shades);
    else paintHeatMap(canvas, table, shades);
    const what = fits
      ? `${titles[view.show]} on a d${table.die}.`
      : "Point at a cell for its roll and chance.";
    const ends = fits ? "" : `, each from ${labels[0]} to ${labels.at(-1)}`;
    axes.textContent = `${what} Protagonist down the side, antagonist across the top${ends}.`;
    hideTip();
  }

  const form = makeForm(host.link, controls, (values) => {
    view = workable(values, names);
    const tile = ([label, text]) => el("div", {}, el("dt", {}, label), el("dd", {}, text));
    const changed = Object.values(view.overruled).some(({ used }) => used !== undefined);
    const verdict = changed
      ? "These settings make no table, so this is the nearest that does."
      : "";
    const words = [verdict, ...brokenPromises(view.table)].join(" ").trim();
    readout.replaceChildren(
      el("dl", {}, Object.entries(tableFigures(view.table)).map(tile)),
      sentence(words || "This table keeps every promise."),
    );
    drawTable();
    return view.overruled;
  });

  const fill = (template) => template.replace(/\$\{?(\w+)\}?/g, (_, name) => view.table[name]);
  const copies = Object.entries({ C: code.c, Python: code.python, Lua: code.lua }).map(
    ([name, text]) => copyButton(`Copy as ${name}`, () => fill(text), form.status),
  );
  const markdown = copyButton(
    "Copy as Markdown",
    () => markdownTable(gridRows(view, corner)),
    form.status,
  );
  const csv = csvButton(() => [
    `attribute-table-d${view.table.die}-${view.show}`,
    gridRows(view, `${titles[view.show]} on a d${view.table.die}. ${corner}`),
  ]);
  const presetButtons = Object.entries(presets).map(([label, values]) =>
    button(label, () => form.set(values)),
  );
  root.replaceChildren(
    form.notice,
    el(
      "div",
      { class: "nwod-controls", role: "group", "aria-label": "Settings" },
      el("div", { class: "nwod-toolbar" }, presetButtons),
      Object.keys(controls).map(form.field),
    ),
    readout,
    axes,
    numbers.element,
    heatMap,
    form.toolbar(...copies, markdown, csv),
  );
  form.start();
  new ResizeObserver(([{ contentRect }]) => {
    const em = Number.parseFloat(getComputedStyle(root).fontSize);
    const room = Math.min(MOST_COLUMNS, Math.floor(contentRect.width / (CELL_EMS * em)) - 1);
    if (!contentRect.width || room === columns) return;
    columns = room;
    requestAnimationFrame(drawTable);
  }).observe(root);
}
