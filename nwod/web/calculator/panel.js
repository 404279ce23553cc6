// The controls of one roll, or of one kind of fighter.
import { button, el } from "../parts/dom.js";
import { counted, range } from "../parts/numbers.js";
import { facesEditor } from "./faces.js";
import { number, ROLL, ROLLS } from "./specs.js";

// What "More rules" hides, in words, so that a closed panel keeps no secret from its reader.
function hiddenRules(rules) {
  const { die, target, helpers, keep, automatic, extra, cut } = rules;
  return [
    die && `a d${die.scores.length} of your own`,
    target !== 8 && `target ${target}`,
    rules.ones_subtract && "1s cancel",
    helpers.length && `helpers ${helpers.join(", ")}`,
    keep !== "one" && `${keep} of two`,
    automatic && `${automatic} automatic`,
    extra && `${extra} extra`,
    cut && `goal cut by ${cut}`,
    rules.edition === 2 && "second edition",
  ];
}

export function fighterWords({ count, dice, health, defense, weapon, armor, attack, again, rote }) {
  return [
    count > 1 && `${count} of them`,
    counted(dice, "die", "dice"),
    `Health ${health}`,
    defense && `Defense ${defense}`,
    weapon && `weapon ${weapon}`,
    armor && `armor ${armor}`,
    attack !== "weapon" && attack,
    again !== 10 && (again > 10 ? "no extra dice" : `${again}-again`),
    rote && "rote",
  ];
}

const listed = (words) => words.filter(Boolean).join(", ");

function helpersEditor(form, slot) {
  const key = `${slot}helpers`;
  const { low, high, most } = ROLL.helpers;
  const change = (edit) => form.set({ [key]: edit(form.values[key]) });
  const hint = "Each success is a die for you.";
  const count = form.field(key, number("Helpers", 0, most, 0, hint), (length) =>
    change((old) => Array.from({ length }, (_, i) => old[i] ?? 3)),
  );
  const pools = range(1, most).map((place) => {
    const spec = { ...number(`Helper ${place}’s dice`, low, high), names: { 0: "a chance die" } };
    return form.field(`${key}.${place}`, spec, (dice) =>
      change((old) => old.map((n, i) => (i + 1 === place ? dice : n))),
    );
  });
  function show({ helpers }, looks) {
    looks[key] = { ...looks[key], value: helpers.length };
    for (const place of range(1, most)) {
      looks[`${key}.${place}`] = { value: helpers[place - 1] ?? 0, hidden: place > helpers.length };
    }
  }
  return { elements: [count, ...pools], show };
}

// `actions` has remove(slot) and save(slot), which gives the words to show.
export function makePanel(form, slot, actions) {
  const fields = (...keys) => keys.map((key) => form.field(slot + key));
  const grid = (...parts) => el("div", { class: "nwod-grid-of-fields" }, ...parts);
  const [badge, traits] = [el("b"), el("span")];
  const unfold = button([badge, traits], () => setOpen(body.hidden), { class: "nwod-unfold" });
  const removal = button("Remove", () => actions.remove(slot));
  const heading = el("div", { class: "nwod-side" }, unfold, removal);
  const saved = el("p", { class: "nwod-note", role: "status" });
  const save = button("Save", () => saved.replaceChildren(...actions.save(slot)));
  const naming = el("div", { class: "nwod-naming" }, fields("name"), save, saved);
  const pair = el("div", { class: "nwod-pair" }, fields("again", "rote"));
  const [summary, rarer] = [el("summary"), el("div")];
  const more = el("details", {}, summary, rarer);
  const fighter = grid(fields("health", "defense", "weapon", "armor", "count"));
  const body = el("div", {}, fields("dice"), fighter, fields("attack"), pair, more);
  const element = el("div", { class: "nwod-controls", role: "group" }, heading, body);
  const editors = [];
  let edition;
  if (ROLLS.includes(slot)) {
    const [faces, helpers] = [facesEditor(form, slot), helpersEditor(form, slot)];
    editors.push(faces, helpers);
    [edition] = fields("edition");
    more.before(grid(fields("fade", "fade_on")));
    const numbers = grid(fields("target", "automatic", "extra", "cut"), helpers.elements);
    rarer.append(numbers, ...fields("ones_subtract", "keep"), edition, ...faces.elements);
  }

  function setOpen(open) {
    body.hidden = !open;
    traits.hidden = open;
    unfold.setAttribute("aria-expanded", open);
  }
  setOpen(true);

  const place = (child, parent, how) => child.parentElement === parent || parent[how](child);

  // `group` is the rolls, or the side, that this is one of.
  function show(rules, group, { question }, looks, editionsHome) {
    const isFight = question === "fight";
    element.setAttribute("aria-label", `${isFight ? "Fighter" : "Roll"} ${rules.label}`);
    element.classList.toggle("nwod-fighter", isFight);
    heading.hidden = !isFight && group.length < 2;
    if (heading.hidden) setOpen(true);
    badge.className = `nwod-${rules.colour}`;
    badge.textContent = rules.label;
    traits.textContent = isFight ? listed(fighterWords(rules)) : counted(rules.dice, "die", "dice");
    removal.hidden = group.length <= (["contest", "race"].includes(question) ? 2 : 1);
    removal.setAttribute("aria-label", `Remove ${rules.label}`);
    save.setAttribute("aria-label", `Save ${rules.label}`);
    saved.textContent = "";
    // A fight has a fighter's name in view, and one edition for all.
    more.hidden = isFight;
    place(naming, isFight ? body : rarer, isFight ? "prepend" : "append");
    if (edition) place(edition, isFight && !slot ? editionsHome : rarer, "prepend");
    const inUse = listed(hiddenRules(rules));
    summary.textContent = inUse ? `More rules: ${inUse}` : "More rules";
    for (const editor of editors) editor.show(rules, looks);
  }
  return { element, show, setOpen };
}
