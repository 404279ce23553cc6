// The calculator's controls: the question, who is in it, and ways to start.
import { button, el } from "../parts/dom.js";
import { defaultsOf, readAll } from "../parts/values.js";
import { EXAMPLES } from "./examples.js";
import { makePanel } from "./panel.js";
import { makeSaved } from "./saved.js";
import { fightersIn, follow, intoSlot, slotValues, tidy, without } from "./settings.js";
import { FIGHTER, MOST_FIGHTERS, PARTIES, ROLL, ROLLS, SLOTS, SPECS } from "./specs.js";

// What moves under a finger must not take the second tap of a double.
const SETTLING_MS = 400;

export function makeInputs(form, root) {
  const homes = Object.fromEntries(SLOTS.map((slot) => [slot, el("div")]));
  const panels = {};
  const isFight = () => form.values.question === "fight";
  const groupOf = (slot) => (isFight() ? PARTIES.find((party) => party.includes(slot)) : ROLLS);
  let asked;

  function settle() {
    root.style.pointerEvents = "none";
    setTimeout(() => root.style.removeProperty("pointer-events"), SETTLING_MS);
  }

  function remove(slot) {
    const { label } = asked.sides.find((rules) => rules.slot === slot);
    const adding = isFight() ? addFighter[PARTIES.indexOf(groupOf(slot))] : addRoll;
    form.replace(without(form.values, groupOf(slot), slot), `Removed ${label}.`);
    adding.focus({ preventScroll: true });
    settle();
  }

  // Those already there are spelled out, since a contest's second roll may have no key yet.
  function withOneMore(slots, given) {
    const there = asked.sides.filter(({ slot }) => slots.includes(slot)).map(({ slot }) => slot);
    const spelled = there.map((slot) => intoSlot(slot, slotValues(form.values, slot)));
    const slot = slots[there.length];
    return [slot, Object.assign({}, ...spelled, intoSlot(slot, given))];
  }

  function add(slots, given) {
    const [slot, changes] = withOneMore(slots, given);
    form.set(changes);
    for (const other of slots) panels[other]?.setOpen(other === slot || !isFight());
    homes[slot].querySelector("button").focus();
    settle();
  }

  function use(kind, given, side) {
    const question = kind === "fighter" ? "fight" : isFight() ? "roll" : form.values.question;
    const values = { ...form.values, question, ...follow(form.values, { question }) };
    tidy(values);
    let slot = ROLLS[side];
    if (kind === "fighter") {
      const { slots, count } = fightersIn(values, PARTIES[side]);
      const [first, unset] = [slotValues(values, slot), defaultsOf(FIGHTER)];
      // A side starts with a fighter that nobody asked for.
      const isUntouched =
        count === 1 && Object.keys(unset).every((key) => first[key] === unset[key]);
      if (!isUntouched) slot = PARTIES[side][slots.length];
      if (slot === undefined) throw new RangeError(`would put over ${MOST_FIGHTERS} on a side`);
    }
    form.replace({ ...values, ...intoSlot(slot, given) }, `Took ${given.name}.`);
    if (kind === "fighter") panels[slot].setOpen(false);
    return `${given.name} is now ${kind === "fighter" ? "on side" : "roll"} ${"AB"[side]}.`;
  }

  const saved = makeSaved(use);
  const save = (slot) => saved.save(isFight() ? "fighter" : "roll", slotValues(form.values, slot));
  const addRoll = button("Add a roll", () =>
    add(ROLLS, { ...slotValues(form.values, ""), name: "" }),
  );
  const addFighter = PARTIES.map((party, side) =>
    button(`Add a fighter to ${"AB"[side]}`, () => add(party, { dice: ROLL.dice.default })),
  );
  const examples = Object.entries(EXAMPLES).map(([title, keys]) =>
    button(title, () => {
      const { values } = readAll(SPECS, new URLSearchParams(keys));
      form.replace({ ...defaultsOf(SPECS), ...values }, "This is an example.");
      extras[0].open = false;
      foldParties();
      root.scrollIntoView();
      settle();
    }),
  );

  // A party is easier to take in as one line for each fighter.
  function foldParties() {
    for (const { slot } of asked.sides) panels[slot].setOpen(!isFight() || asked.sides.length < 3);
  }

  const fields = (...keys) => keys.map((key) => form.field(key));
  const terms = el(
    "div",
    { class: "nwod-controls nwod-grid-of-fields" },
    fields("goal", "b.goal", "rolls", "progress", "first"),
  );
  const row = (part) => el("div", { class: "nwod-toolbar" }, part);
  const adders = addFighter.map(row);
  const element = el(
    "div",
    { class: "nwod-inputs" },
    form.field("question"),
    PARTIES.flatMap((party, side) => [...party.map((slot) => homes[slot]), adders[side]]),
    homes["c."],
    terms,
  );
  const starting = el("summary", {}, "Start from an example");
  const extras = [el("details", {}, starting, row(examples)), saved.element];

  function show(question, looks) {
    const isFirst = !asked;
    asked = question;
    for (const slot of SLOTS) {
      const rules = asked.sides.find((one) => one.slot === slot);
      homes[slot].hidden = !rules;
      if (rules && !panels[slot]) {
        panels[slot] = makePanel(form, slot, { remove, save });
        homes[slot].append(panels[slot].element);
      }
      const group = asked.parties?.find((party) => party.includes(rules)) ?? asked.sides;
      if (rules) panels[slot].show(rules, group, asked, looks, terms);
    }
    for (const [side, party] of PARTIES.entries())
      adders[side].hidden = !isFight() || fightersIn(form.values, party).count === MOST_FIGHTERS;
    addRoll.hidden = isFight() || asked.question === "race" || asked.sides.length === ROLLS.length;
    terms.hidden = asked.question === "contest";
    if (isFirst) foldParties();
  }
  return { element, addRoll, extras, show };
}
