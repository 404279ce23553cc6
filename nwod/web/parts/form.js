// A figure's one state. Its fields, its picture and its link are all drawn from it.
import { button, el } from "./dom.js";
import { copyButton } from "./exports.js";
import { makeField } from "./fields.js";
import { defaultsOf, readAll, spelling } from "./values.js";

// `specs` maps each key to its kind, label, bounds and default. `draw(values)` shows them, and may
// return a look for each field: {key: {value, note, label, hidden}}.
//
// `rules.follow(values, changes)` gives the further changes that those bring with them.
// `rules.tidy(values)` mends settings that do not fit together, and lists [key, why] for each loss.
// `rules.inLink(key, value)` says which settings a link spells out.
export function makeForm(link, specs, draw, rules = {}) {
  const { follow = () => ({}), tidy = () => [], inLink = () => true } = rules;
  const fields = [];
  const notice = el("p", { class: "nwod-note nwod-error nwod-notice", role: "status" });
  const status = el("p", { class: "nwod-note", role: "status" });
  const form = { values: null, notice, status };
  const entries = () => Object.entries(form.values).filter(([k, v]) => v !== null && inLink(k, v));

  function show(values) {
    if (JSON.stringify(values) === JSON.stringify(form.values)) return;
    form.values = values;
    const looks = draw(values) ?? {};
    for (const [key, field] of fields) {
      const { value = values[key], ...look } = looks[key] ?? {};
      field.show(value, look);
    }
  }

  function commit(values) {
    notice.textContent = status.textContent = "";
    show(values);
    const untouched = Object.keys(specs).every(
      (k) => String(values[k]) === String(specs[k].default),
    );
    link.write(untouched ? [] : entries());
  }

  // Whatever was being typed or complained of belongs to the state before.
  function clearFields() {
    for (const [, field] of fields) {
      field.finish?.();
      field.refresh?.();
    }
  }

  // A field for a key, or for a value that `draw` gives and `change` turns into settings.
  form.field = (key, spec = specs[key], change = (value) => form.set({ [key]: value })) => {
    const checkpoint = () => commit.bind(null, form.values);
    fields.push([key, makeField(spec, key, change, checkpoint)]);
    return fields.at(-1)[1].element;
  };

  form.set = (changes) => {
    const values = { ...form.values, ...changes, ...follow(form.values, changes) };
    for (const [, why] of tidy(values)) throw new RangeError(why);
    commit(values);
  };

  // A change that loses something, and so offers to put it back.
  form.replace = (values, words) => {
    const before = form.values;
    // The second tap of a double must not take the way back with it.
    if (JSON.stringify(values) === JSON.stringify(before)) return clearFields();
    const tidied = { ...values };
    for (const [, why] of tidy(tidied)) throw new RangeError(why);
    commit(tidied);
    clearFields();
    const undo = button("Undo", () => form.replace(before, "Undone."));
    if (form.values !== before) status.replaceChildren(`${words} `, undo);
  };

  form.start = () => {
    const given = link.read((key) => spelling(Object.keys(specs), key));
    const read = readAll(specs, given.entries);
    const values = { ...defaultsOf(specs), ...read.values };
    const misfits = tidy(values).map(([key, why]) => `${key}, which ${why}`);
    const problems = [...given.problems, ...read.problems, ...misfits];
    show(values);
    clearFields();
    if (given.untidy && !problems.length) commit(values);
    notice.textContent = problems.length ? `Left out of this link: ${problems.join("; ")}.` : "";
  };
  link.onChange(form.start);

  form.toolbar = (...others) =>
    el(
      "div",
      { class: "nwod-toolbar" },
      others,
      copyButton("Copy link", () => link.address(entries()), status, link.copied),
      button("Reset", () => form.replace(defaultsOf(specs), "Reset.")),
      status,
    );
  return form;
}
