// The controls of one of the calculator's rolls.
import { button, el } from "../parts/dom.js";
import { makeField } from "../parts/fields.js";
import { range } from "../parts/numbers.js";
import { NAMES } from "./answers.js";
import { facesEditor } from "./faces.js";
import { SIDES, SPECS } from "./settings.js";

// What "More rules" hides, in words, so that a closed panel keeps no secret from its reader.
function hiddenRules({ die, target, ones_subtract, helpers, keep, automatic, edition }) {
  return [
    die && `a d${die.scores.length} of your own`,
    target !== 8 && `target ${target}`,
    ones_subtract && "1s cancel",
    helpers.length && `helpers ${helpers.join(", ")}`,
    keep !== "one" && `${keep} of two`,
    automatic && `${automatic} automatic`,
    edition === 2 && "second edition",
  ].filter(Boolean);
}

function helpersEditor(form, side) {
  const key = `${side}helpers`;
  const { low, high, most } = SPECS[key];
  const change = (edit) => form.set({ [key]: edit(form.values[key]) });
  const count = makeField({ kind: "number", label: "Helpers", low: 0, high: most }, key, (length) =>
    change((old) => Array.from({ length }, (_, i) => old[i] ?? 3)),
  );
  const pools = range(1, most).map((place) => {
    const spec = {
      kind: "number",
      label: `Helper ${place}’s dice`,
      low,
      high,
      names: SPECS.dice.names,
    };
    return makeField(spec, `${key}.${place}`, (dice) =>
      change((old) => old.map((n, i) => (i + 1 === place ? dice : n))),
    );
  });
  function show({ helpers }, { note, disabled } = {}) {
    count.show(helpers.length, note, disabled);
    for (const [i, field] of pools.entries()) {
      field.element.hidden = i >= helpers.length;
      field.show(helpers[i] ?? 0);
    }
  }
  return { elements: [count, ...pools].map(({ element }) => element), show };
}

export function rollPanel(form, place, remove) {
  const side = SIDES[place];
  const fields = (...keys) => keys.map((key) => form.field(side + key));
  const [faces, helpers] = [facesEditor(form, side), helpersEditor(form, side)];
  const removal = button("Remove", remove, { "aria-label": `Remove roll ${NAMES[place]}` });
  const heading = el(
    "div",
    { class: "nwod-side" },
    el("b", { class: `nwod-${NAMES[place]}` }, NAMES[place]),
    removal,
  );
  const fighter = el("div", {}, fields("health", "defense", "weapon", "armor"));
  const summary = el("summary");
  const [edition] = fields("edition");
  const others = fields("target", "ones_subtract", "keep", "automatic");
  const more = el("div", {}, edition, others, helpers.elements, faces.elements);
  const element = el(
    "div",
    { class: "nwod-controls", role: "group", "aria-label": `Roll ${NAMES[place]}` },
    heading,
    fields("dice"),
    el("div", { class: "nwod-pair" }, fields("again", "rote")),
    fighter,
    el("details", {}, summary, more),
  );

  function show({ question, sides }, overruled) {
    const rules = sides[place];
    element.hidden = !rules;
    if (!rules) return;
    heading.hidden = sides.length < 2;
    removal.hidden = sides.length <= (["contest", "fight"].includes(question) ? 2 : 1);
    fighter.hidden = question !== "fight";
    // The edition decides what a weapon and armor do, so a fight has it in view.
    const home = question === "fight" && !place ? fighter : more;
    if (edition.parentElement !== home) home.prepend(edition);
    const inUse = hiddenRules(rules).join(", ");
    summary.textContent = inUse ? `More rules: ${inUse}` : "More rules";
    faces.show(rules, overruled[`${side}scores`]);
    helpers.show(rules, overruled[`${side}helpers`]);
  }
  return { element, show };
}
