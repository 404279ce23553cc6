// A die of the reader's own, as a row of faces to tap.
import { button, el } from "../parts/dom.js";
import { dieProblem, intoSlot, slotValues } from "./settings.js";
import { FACES, number } from "./specs.js";

const die = (scores, note, explode = [], botch = "None") => ({ scores, explode, botch, note });
const OWN = "your own";
const PRESETS = {
  "the standard d10": die([]),
  "a d6 pool": die([0, 0, 0, 0, 1, 1], "5 and 6 succeed, and nothing explodes."),
  "old World of Darkness": die(
    [-1, 0, 0, 0, 0, 1, 1, 1, 1, 1],
    "Difficulty 6: each 1 cancels a success, and a 1 with no hits is a botch.",
    [],
    "no hits",
  ),
  "10s count double": die(
    [0, 0, 0, 0, 0, 0, 0, 1, 1, 2],
    "A 10 is two successes, and adds no die.",
  ),
  [OWN]: die([0, 0, 0, 0, 0, 0, 0, 1, 1, 1], undefined, [10]),
};
// What a face can be, in the order that taps go through.
const KINDS = [0, 1, 1, 2, -1].map((score, i) => ({ score, explodes: i === 2 }));

function faceWords({ score, explodes }) {
  if (explodes) return ["+1 ↻", "scores 1 and adds a die"];
  if (!score) return ["miss", "misses"];
  return score > 0 ? [`+${score}`, `scores ${score}`] : [`−${-score}`, `cancels ${-score}`];
}

function facesOf({ scores, explode, botch_on }) {
  const has = (faces, i) => faces.includes(i + 1);
  return scores.map((score, i) => ({ score, explodes: has(explode, i), bad: has(botch_on, i) }));
}

function settingsOf(faces) {
  const where = (holds) => faces.flatMap((face, i) => (holds(face) ? i + 1 : []));
  return {
    scores: faces.map(({ score }) => score),
    explode: where(({ explodes }) => explodes),
    botch_on: where(({ bad, score }) => bad && score <= 0),
  };
}

// Plain misses come and go, just above the low faces that cancel or botch.
function resized(faces, count) {
  const isLow = ({ score, bad }) => score < 0 || bad;
  const [next, above] = [[...faces], faces.findIndex((face) => !isLow(face))];
  while (next.length < count) next.splice(above, 0, { score: 0 });
  while (next.length > count) {
    const miss = next.findIndex((face) => !face.score && !face.bad);
    next.splice(miss < 0 ? Math.min(above, next.length - 1) : miss, 1);
  }
  return next;
}

export function facesEditor(form, slot) {
  const current = () => facesOf(slotValues(form.values, slot));
  const set = (settings) => form.set(intoSlot(slot, settings));
  const message = el("p", { class: "nwod-note", "aria-live": "polite" });

  function tap(place) {
    const faces = current();
    const { score, explodes } = faces[place];
    const now = KINDS.findIndex((kind) => kind.score === score && kind.explodes === explodes);
    let skipped = "";
    for (let step = 1; step <= KINDS.length; step++) {
      Object.assign(faces[place], KINDS[(now + step) % KINDS.length]);
      const settings = settingsOf(faces);
      const problem = dieProblem(settings.scores, settings.explode);
      if (!problem) {
        set(settings);
        if (skipped) message.textContent = `A die ${skipped}, so that was passed over.`;
        return;
      }
      skipped = problem;
    }
  }

  const options = Object.keys(PRESETS).map((name) => [name, name]);
  const preset = form.field(`${slot}die`, { kind: "choice", label: "Die", options }, (name) => {
    if (name !== OWN || !current().length) set({ ...PRESETS[name], botch_on: [] });
  });
  const size = form.field(`${slot}faces`, number("Faces", FACES.low, FACES.high), (count) =>
    set(settingsOf(resized(current(), count))),
  );
  const buttons = Array.from({ length: FACES.high }, (_, place) => button("", () => tap(place)));
  const botch = ["botch", "botch_on"].map((key) => form.field(slot + key));
  const own = el("div", {}, size, el("div", { class: "nwod-faces" }, buttons), message, botch);

  let shown = "";
  function show(rules, looks) {
    const spelled = ({ scores, explode }) => `${scores};${explode}`;
    const name =
      Object.keys(PRESETS).find((key) => spelled(PRESETS[key]) === spelled(rules)) ?? OWN;
    const note = PRESETS[name].botch === rules.botch ? PRESETS[name].note : undefined;
    looks[`${slot}die`] = { value: name, note, ...looks[`${slot}scores`] };
    looks[`${slot}faces`] = { value: rules.scores.length, hidden: !rules.die };
    own.hidden = !rules.die;
    if (shown === spelled(rules)) return;
    shown = spelled(rules);
    message.textContent = "Tap a face to change it. ↻ adds another die.";
    for (const face of buttons) face.hidden = true;
    for (const [i, face] of facesOf(rules).entries()) {
      const [short, long] = faceWords(face);
      buttons[i].hidden = false;
      buttons[i].replaceChildren(el("b", {}, `${i + 1}`), short);
      buttons[i].setAttribute("aria-label", `Face ${i + 1} ${long}`);
      buttons[i].dataset.sign = Math.sign(face.score);
    }
  }
  return { elements: [preset, own], show };
}
