// One control for each kind of setting. A field is {element, show(value, note, disabled)}.
import { button, el } from "./dom.js";

// JupyterLab can hold several copies of this script at once.
const ID_PREFIX = `nwod-${Math.random().toString(36).slice(2)}`;
let fieldCount = 0;

function whole({ low, high }, text) {
  const digits = text.trim().replace("−", "-");
  if (/^[-+]?\d+$/.test(digits) && low <= Number(digits) && Number(digits) <= high) {
    return Number(digits) + 0;
  }
  throw new RangeError(`must be a whole number from ${low} to ${high}`);
}

// A setting from its text in a link or a box. The error says what is allowed.
export function parse(spec, text) {
  if (spec.kind === "number") return whole(spec, text);
  if (spec.kind === "list") {
    const items = text ? text.split(",") : [];
    if (items.length > spec.most) throw new RangeError(`must hold at most ${spec.most} numbers`);
    return items.map((item) => whole(spec, item));
  }
  const allowed = spec.kind === "toggle" ? ["false", "true"] : spec.options.map(([v]) => v);
  if (!allowed.includes(text)) throw new RangeError(`must be one of ${allowed.join(", ")}`);
  return spec.kind === "toggle" ? text === "true" : text;
}

function labelled(spec, input, parts, showValue) {
  input.id = `${ID_PREFIX}-${fieldCount++}`;
  const message = el("p", { class: "nwod-note", id: `${input.id}-note`, "aria-live": "polite" });
  const label = el("label", { for: input.id }, spec.label);
  const element = el("div", { class: `nwod-field nwod-${spec.kind}` }, label, parts, message);
  const controls = element.querySelectorAll("input, select, button");
  for (const control of controls) control.setAttribute("aria-describedby", message.id);
  let shown = "";
  function show(value, note = "", disabled = false) {
    // A field that has not changed keeps what is being typed in it, and its message.
    const state = JSON.stringify([value, note, disabled]);
    if (state === shown) return;
    shown = state;
    for (const control of controls) control.disabled = disabled;
    message.textContent = note;
    message.classList.remove("nwod-error");
    showValue(value, message);
  }
  function complain(text) {
    message.textContent = text;
    message.classList.add("nwod-error");
  }
  return { element, show, complain, forget: () => (shown = "") };
}

function numberField(spec, name, change) {
  const { label, low, high, names = {} } = spec;
  const slider = el("input", { type: "range", name, min: low, max: high });
  const typed = el("input", {
    type: "text",
    // A phone's keypad of digits has no minus sign.
    inputmode: low < 0 ? undefined : "numeric",
    autocomplete: "off",
    "aria-label": `${label}, typed`,
  });
  function choose(value) {
    field.forget();
    change(value);
  }
  // The slider's arrow keys do the same, so these take no stop of the Tab key.
  const step = (sign, by, word) =>
    button(sign, () => choose(Math.min(high, Math.max(low, slider.valueAsNumber + by))), {
      "aria-label": `${label}, ${word}`,
      tabindex: -1,
    });
  function read(event) {
    if (event.type === "input" && /^\s*-?$/.test(typed.value)) return;
    try {
      choose(parse(spec, typed.value));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      typed.setAttribute("aria-invalid", "true");
      field.complain(`${label} ${error.message}. The answer still uses ${slider.value}.`);
    }
  }
  slider.addEventListener("input", () => choose(slider.valueAsNumber));
  typed.addEventListener("input", read);
  // Leaving the box must not draw its value again, which would wipe the tip that was just tapped.
  typed.addEventListener("change", (event) => typed.value !== slider.value && read(event));
  typed.addEventListener("focus", () => typed.select());
  // WebKit would undo that selection as the click ends.
  typed.addEventListener("mouseup", (event) => event.preventDefault());
  const stepper = el(
    "span",
    { class: "nwod-stepper" },
    step("−", -1, "less"),
    typed,
    step("+", 1, "more"),
  );
  const field = labelled(spec, slider, [slider, stepper], (value, message) => {
    slider.value = value;
    slider.setAttribute("aria-valuetext", names[value] ?? value);
    typed.value = value;
    typed.removeAttribute("aria-invalid");
    if (names[value] && !message.textContent) message.textContent = `${value}: ${names[value]}`;
  });
  return field;
}

function choiceField(spec, name, change) {
  const options = spec.options.map(([value, text]) => el("option", { value }, text));
  const select = el("select", { name, input: () => change(select.value) }, options);
  return labelled(spec, select, [select], (value) => {
    select.value = value;
  });
}

function toggleField(spec, name, change) {
  const box = el("input", { type: "checkbox", name, input: () => change(box.checked) });
  return labelled(spec, box, [box], (value) => {
    box.checked = value;
  });
}

// A choice whose options are all in view.
function tabsField(spec, name, change) {
  const group = `${ID_PREFIX}-${fieldCount++}-${name}`;
  const radios = spec.options.map(([value]) =>
    el("input", { type: "radio", name: group, value, change: () => change(value) }),
  );
  const labels = radios.map((radio, i) => el("label", {}, radio, spec.options[i][1]));
  const element = el(
    "div",
    { class: "nwod-tabs", role: "radiogroup", "aria-label": spec.label },
    labels,
  );
  function show(value) {
    for (const radio of radios) radio.checked = radio.value === value;
  }
  return { element, show, forget() {} };
}

export function makeField(spec, name, change) {
  const makers = { number: numberField, choice: choiceField, toggle: toggleField, tabs: tabsField };
  return makers[spec.kind](spec, name, change);
}
