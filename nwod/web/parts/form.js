// A figure's settings, kept in step with their fields and with the link.
import { button, el } from "./dom.js";
import { copyButton } from "./exports.js";
import { makeField, parse } from "./fields.js";

// `specs` maps each key to its kind, label, bounds and default. `draw(values)` shows them, and may
// return {key: {value, note, disabled}} for the fields that the rules overrule.
//
// `rules.repair(values)` mends settings from a link that do not fit together, and lists what it
// did. `rules.inLink(key, values)` says which settings a link spells out.
export function makeForm(link, specs, draw, rules = {}) {
  const { repair = () => [], inLink = () => true } = rules;
  const defaults = () => Object.fromEntries(Object.entries(specs).map(([k, s]) => [k, s.default]));
  const fields = new Map();
  const notice = el("p", { class: "nwod-note nwod-error nwod-notice", role: "status" });
  const status = el("p", { class: "nwod-note", role: "status" });
  const form = { values: defaults(), notice, status };
  const entries = () =>
    Object.entries(form.values).filter(([key, v]) => v !== null && inLink(key, form.values));

  function redraw() {
    const overruled = draw(form.values) ?? {};
    for (const [key, field] of fields) {
      const { value = form.values[key], note, disabled } = overruled[key] ?? {};
      field.show(value, note, disabled);
    }
  }

  function replace(values) {
    form.values = values;
    for (const field of fields.values()) field.forget();
    redraw();
  }

  form.field = (key) => {
    fields.set(
      key,
      makeField(specs[key], key, (value) => form.set({ [key]: value })),
    );
    return fields.get(key).element;
  };

  form.set = (changes) => {
    Object.assign(form.values, changes);
    notice.textContent = status.textContent = "";
    redraw();
    link.write(entries());
  };

  form.start = () => {
    const values = defaults();
    const problems = [];
    for (const [key, text] of link.read()) {
      try {
        if (!Object.hasOwn(specs, key))
          throw new RangeError("is not one of this figure’s settings");
        values[key] = parse(specs[key], text);
      } catch (error) {
        problems.push(`${key}=${text.slice(0, 40)}, which ${error.message}`);
      }
    }
    problems.push(...repair(values));
    notice.textContent = problems.length ? `Left out of this link: ${problems.join("; ")}.` : "";
    replace(values);
  };
  link.onChange(form.start);

  function reset() {
    notice.textContent = status.textContent = "";
    replace(defaults());
    link.write([]);
  }

  form.toolbar = (...others) =>
    el(
      "div",
      { class: "nwod-toolbar" },
      others,
      copyButton("Copy link", () => link.address(entries()), status, link.copied),
      button("Reset", reset),
      status,
    );
  return form;
}
