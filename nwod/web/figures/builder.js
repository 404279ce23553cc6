// The attribute table's builder.
import { button, el, makeTable, sentence, showValues } from "../parts/dom.js";
import { copyButton, csvButton, markdownTable } from "../parts/exports.js";
import { makeForm } from "../parts/form.js";
import { percent, percentNumber, range } from "../parts/numbers.js";
import { brokenPromises, chanceOf, rollTable, tableFigures } from "./roll-table.js";

// The most values a side that are written out in numbers.
const MOST_NUMBERS = { screen: 16, paper: 32 };

function ownSpecs({ low }, reserved) {
  const cell = (label) => ({ ...low, label, compact: true, default: null });
  const rule = "must be letters, digits and _, with no digit first";
  const name = { kind: "text", label: "Function", default: "roll_needed", most: 60 };
  return {
    row: cell("Protagonist"),
    column: cell("Antagonist"),
    name: { ...name, pattern: /^[A-Za-z_]\w*$/, rule, reserved, hint: "Its name in the code." },
  };
}

// The nearest settings that make a table, and a note on each that had to give way.
function workable(values, names) {
  const [used, looks] = [{ ...values }, {}];
  let isNearest = false;
  function overrule(key, value, note) {
    looks[key] = { value: used[key], note };
    [used[key], isNearest] = [value, true];
  }
  const above = (low, high) =>
    used[high] <= used[low] &&
    overrule(
      high,
      used[low] + 1,
      `This must be above the lowest, so the table ends at ${used[low] + 1}.`,
    );
  above("low", "high");
  for (const end of ["low", "high"].filter((end) => values[`against_${end}`] === null)) {
    used[`against_${end}`] = used[end];
    looks[`against_${end}`] = { value: used[end], note: "The antagonist’s. Until set, as above." };
  }
  above("against_low", "against_high");
  const widest = Math.floor(values.die / 2) - 1;
  if (values.band > widest)
    overrule("band", widest, `A d${values.die} has room for ${widest}, so that is used.`);
  const table = rollTable(used);
  let named = names[values.names];
  if (named && named.length !== table.cells.length) {
    looks.names = { note: `These names need a range of ${named.length} values.` };
    named = undefined;
  }
  const side = named ?? range(table.low, table.high).map(String);
  const top = table.isSquare ? side : range(table.left, table.right).map(String);
  const chosen = (key, low, high) => {
    const value = Math.min(high, Math.max(low, values[key] ?? low));
    const outside = values[key] !== null && value !== values[key];
    looks[key] = { value: values[key] ?? value, note: outside ? `It counts as ${value}.` : "" };
    return value - low;
  };
  const cell = [chosen("row", table.low, table.high), chosen("column", table.left, table.right)];
  return {
    table,
    looks,
    isNearest,
    side,
    top,
    cell,
    named: named && table.isSquare,
    show: values.show,
  };
}

function gridRows({ table, side, top, show }, corner) {
  const text = (needed) =>
    show === "needed" ? `${needed}` : percentNumber(chanceOf(table, needed), 1);
  return [
    [corner, ...top],
    ...side.map((label, y) => [label, ...Array.from(table.cells[y], text)]),
  ];
}

function cellWords({ table, side, top }, y, x) {
  const needed = table.cells[y][x];
  return `${side[y]} against ${top[x]}\nNeeds ${needed}: ${percent(chanceOf(table, needed))}`;
}

// A colour for each needed roll.
function shadesOf(table, [unlikely, even, likely]) {
  return range(0, table.die).map((needed) => {
    const lean = 2 * chanceOf(table, needed)[0] - 1;
    const end = lean > 0 ? likely : unlikely;
    return even.map((start, i) => Math.round(start + (end[i] - start) * Math.abs(lean)));
  });
}

function showNumbers({ table, show }, view, shades) {
  show(gridRows(view, ""));
  table.className = view.named ? "nwod-grid nwod-named" : "nwod-grid";
  for (const [y, row] of [...table.tBodies[0].rows].entries()) {
    for (const [x, cell] of [...row.cells].slice(1).entries()) {
      cell.style.backgroundColor = `rgb(${shades[view.table.cells[y][x]]})`;
    }
  }
}

function paintHeatMap(canvas, { cells }, shades) {
  [canvas.width, canvas.height] = [cells[0].length, cells.length];
  const image = new ImageData(canvas.width, canvas.height);
  const pixels = new Uint32Array(image.data.buffer);
  const colours = new Uint32Array(Uint8Array.from(shades.flatMap((rgb) => [...rgb, 255])).buffer);
  for (const [y, row] of cells.entries()) {
    for (let x = 0; x < row.length; x++) pixels[y * row.length + x] = colours[row[x]];
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

export function builder(root, data, host) {
  const { controls, presets, names, titles, corner, colours, code } = data;
  const readout = el("div", { class: "nwod-readout", "aria-live": "polite" });
  const [axes, above, beside] = ["axes", "above", "beside"].map((n) =>
    el("p", { class: `nwod-${n}` }),
  );
  const reading = el("p", { class: "nwod-cell", "aria-live": "polite" });
  const numbers = makeTable("Attribute table");
  const canvas = el("canvas", { role: "img", "aria-label": "Heat map of the table’s chances" });
  const area = el("div", { class: "nwod-heat" }, canvas);
  const heatMap = el("div", { class: "nwod-map" }, above, beside, area);
  let view;

  const hideTip = showValues(area, (across, down) => {
    const place = (at, { length }) => Math.max(0, Math.min(length - 1, Math.floor(at * length)));
    const [x, y] = [place(across, view.top), place(down, view.side)];
    return { x: (x + 0.5) / view.top.length, y: y / view.side.length, text: cellWords(view, y, x) };
  });

  function drawTable(medium) {
    const { table, side, top } = view;
    const shades = shadesOf(table, colours);
    const fits = Math.max(side.length, top.length) <= MOST_NUMBERS[medium];
    [numbers.element.hidden, heatMap.hidden] = [!fits, fits];
    if (fits) showNumbers(numbers, view, shades);
    else paintHeatMap(canvas, table, shades);
    axes.textContent = fits
      ? `${titles[view.show]} on a d${table.die}. Protagonist down the side, antagonist across the top.`
      : "Too many numbers to show. Point at a cell, or choose one below.";
    above.textContent = `Antagonist: ${top[0]} → ${top.at(-1)}`;
    beside.textContent = `Protagonist: ${side[0]} → ${side.at(-1)}`;
    hideTip();
  }
  addEventListener("beforeprint", () => drawTable("paper"));
  addEventListener("afterprint", () => drawTable("screen"));

  const form = makeForm(
    host.link,
    { ...controls, ...ownSpecs(controls, data.reserved) },
    (values) => {
      view = workable(values, names);
      const tile = ([label, text]) => el("div", {}, el("dt", {}, label), el("dd", {}, text));
      const verdict = view.isNearest
        ? "These settings make no table, so this is the nearest that does."
        : "";
      const words = [verdict, ...brokenPromises(view.table)].join(" ").trim();
      readout.replaceChildren(
        el("dl", {}, Object.entries(tableFigures(view.table)).map(tile)),
        sentence(words || "This table keeps every promise."),
      );
      reading.textContent = `${cellWords(view, ...view.cell).replace("\nN", " n")}.`;
      drawTable("screen");
      return view.looks;
    },
  );

  function filled(template) {
    const { low, high, left, right } = view.table;
    const ranges = [...new Set([`${low} to ${high}`, `${left} to ${right}`])].join(" and ");
    const parts = { ...view.table, ranges, name: form.values.name };
    return template.replace(/\$\{?(\w+)\}?/g, (_, name) => parts[name]);
  }
  const copies = Object.entries({ C: code.c, Python: code.python, Lua: code.lua }).map(
    ([name, text]) => copyButton(`Copy as ${name}`, () => filled(text), form.status),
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
    button(label, () =>
      form.replace({ ...form.values, ...values, row: null, column: null }, `${label}.`),
    ),
  );
  const fields = (keys) => keys.map((key) => form.field(key));
  const box = (name, ...parts) =>
    el("div", { class: "nwod-controls", role: "group", "aria-label": name }, ...parts);
  root.replaceChildren(
    form.notice,
    box(
      "Settings",
      el("div", { class: "nwod-toolbar" }, presetButtons),
      fields(Object.keys(controls)),
    ),
    readout,
    axes,
    numbers.element,
    heatMap,
    box(
      "One cell",
      el("div", { class: "nwod-grid-of-fields" }, fields(["row", "column"])),
      reading,
    ),
    box("Code", form.field("name")),
    form.toolbar(...copies, markdown, csv),
  );
  form.start();
}
