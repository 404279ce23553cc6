// Redraws each explorer from what Python computed. No odds are worked out here.
"use strict";

// A control's value as a link spells it.
function valueOf(control) {
  return control.type === "checkbox" ? String(control.checked) : control.value;
}

function setValue(control, value) {
  if (control.type === "checkbox") control.checked = value === "true";
  else control.value = value;
}

// Every value that a control can take, in the order that Python ran through them.
function valuesOf(control) {
  if (control.type === "checkbox") return ["false", "true"];
  if (control.options) return Array.from(control.options, (option) => option.value);
  const low = Number(control.min);
  return Array.from({ length: control.max - low + 1 }, (_, i) => String(low + i));
}

function drawFrame(figure, frames, controls) {
  let index = 0;
  for (const control of controls) {
    const values = valuesOf(control);
    index = index * values.length + values.indexOf(valueOf(control));
  }
  const [readout, marks] = frames[index];
  figure.querySelector(".nwod-readout").innerHTML = readout;
  figure.querySelector(".nwod-marks").innerHTML = marks;
}

// Keeps the cells that are already there, which is much quicker than making 900 anew.
function resize(parent, length, make) {
  while (parent.children.length > length) parent.lastElementChild.remove();
  while (parent.children.length < length) parent.append(make());
}

function heading(scope) {
  return Object.assign(document.createElement("th"), { scope });
}

function write(element, text) {
  if (!element.firstChild) element.append(text);
  else if (element.firstChild.data !== text) element.firstChild.data = text;
}

function drawDiagonals(figure, data, controls) {
  const state = Object.fromEntries(controls.map((control) => [control.name, control.value]));
  const low = Number(state.low);
  const span = Math.max(1, state.high - low);
  const [summary, diagonals] = data.tables[`${state.die} ${span} ${state.rounding}`];
  const names = data.names[`${state.die} ${low} ${low + span}`];
  const labels = names ?? Array.from({ length: span + 1 }, (_, i) => [`${low + i}`, low + i]);
  figure.querySelector(".nwod-readout").innerHTML = summary + (state.high > low ? "" : data.noRange);
  figure.querySelector(".nwod-axes").textContent = data.axes[state.show];

  const table = figure.querySelector("table");
  const [head, body] = [table.tHead.rows[0], table.tBodies[0]];
  table.classList.toggle("nwod-named", Boolean(names));
  resize(head, span + 2, () => heading("col"));
  resize(body, span + 1, () => {
    const row = document.createElement("tr");
    row.append(heading("row"));
    return row;
  });
  const csv = [[data.corner, ...labels.map(([, quoted]) => quoted)]];
  labels.forEach(([label, quoted], y) => {
    const row = body.children[y];
    resize(row, span + 2, () => document.createElement("td"));
    write(head.children[y + 1], label);
    write(row.children[0], label);
    const cells = labels.map((_, x) => data.cells[state.die][diagonals[span + x - y]]);
    cells.forEach((cell, x) => {
      write(row.children[x + 1], cell[state.show]);
      row.children[x + 1].style.backgroundColor = cell.shade;
    });
    csv.push([quoted, ...cells.map((cell) => cell[state.show])]);
  });
  figure.querySelector(".nwod-download").href =
    "data:text/csv;charset=utf-8," + encodeURIComponent(csv.join("\n") + "\n");
}

const layouts = { frames: drawFrame, diagonals: drawDiagonals };

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

async function start(figure) {
  const script = figure.querySelector("script[data-layout]");
  const data = await unpack(script.textContent);
  const form = figure.querySelector("form");
  const controls = Array.from(form.querySelectorAll("input, select"));
  const key = (control) => `${figure.id}.${control.name}`;

  function draw() {
    for (const slider of controls.filter((control) => control.type === "range")) {
      const text = JSON.parse(slider.dataset.names)[slider.value] ?? slider.value;
      slider.nextElementSibling.textContent = text;
      slider.setAttribute("aria-valuetext", text);
    }
    layouts[script.dataset.layout](figure, data, controls);
  }

  // Defaults go in too, so that the link still means the same if a default changes.
  let pending;
  function remember() {
    clearTimeout(pending);
    const address = new URL(location.href);
    for (const control of controls) address.searchParams.set(key(control), valueOf(control));
    address.hash = figure.id;
    history.replaceState(null, "", address);
  }

  const linked = new URLSearchParams(location.search);
  for (const control of controls) {
    const value = linked.get(key(control));
    if (valuesOf(control).includes(value)) setValue(control, value);
  }
  form.addEventListener("input", () => {
    draw();
    // Browsers ration changes of address, so a drag is recorded when it rests.
    clearTimeout(pending);
    pending = setTimeout(remember, 300);
  });
  form.addEventListener("change", remember);
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const button of form.querySelectorAll("[data-preset]")) {
    button.addEventListener("click", () => {
      const preset = JSON.parse(button.dataset.preset);
      for (const name in preset) setValue(form.elements[name], preset[name]);
      draw();
      remember();
    });
  }
  draw();
  form.querySelector("fieldset").disabled = false;
}

document.querySelectorAll("figure.nwod-explorer").forEach(start);
