// A die of the reader's own, as a row of faces to tap.
import { button, el } from "../parts/dom.js";
import { makeField } from "../parts/fields.js";
import { dieProblem, FACES } from "./settings.js";

const DIE_PRESETS = {
  "the standard d10": { scores: [], explode: [], botch: "None" },
  "a d6 pool": { scores: [0, 0, 0, 0, 1, 1], explode: [], botch: "None" },
  "old World of Darkness": {
    scores: [-1, 0, 0, 0, 0, 1, 1, 1, 1, 1],
    explode: [],
    botch: "no hits",
  },
  "10s count double": { scores: [0, 0, 0, 0, 0, 0, 0, 1, 1, 2], explode: [], botch: "None" },
  "your own": { scores: [0, 0, 0, 0, 0, 0, 0, 1, 1, 1], explode: [10], botch: "None" },
};
// What a face can be, in the order that taps go through: its score, and whether it explodes.
const FACE_KINDS = [
  [0, false],
  [1, false],
  [1, true],
  [2, false],
  [-1, false],
];

function faceWords(score, explodes) {
  if (explodes) return ["+1 ↻", "scores 1 and adds a die"];
  if (!score) return ["miss", "misses"];
  return score > 0 ? [`+${score}`, `scores ${score}`] : [`−${-score}`, `cancels ${-score}`];
}

export function facesEditor(form, side) {
  const current = () => ({
    scores: form.values[`${side}scores`],
    explode: form.values[`${side}explode`],
  });
  const set = (die) =>
    form.set(Object.fromEntries(Object.entries(die).map(([k, v]) => [side + k, v])));
  const message = el("p", { class: "nwod-note", "aria-live": "polite" });

  function tap(face) {
    const { scores, explode } = current();
    const now = FACE_KINDS.findIndex(
      ([s, e]) => s === scores[face - 1] && e === explode.includes(face),
    );
    let skipped = "";
    for (let step = 1; step <= FACE_KINDS.length; step++) {
      const [score, explodes] = FACE_KINDS[(now + step) % FACE_KINDS.length];
      const die = {
        scores: scores.map((old, i) => (i + 1 === face ? score : old)),
        explode: [...explode.filter((other) => other !== face), ...(explodes ? [face] : [])].sort(
          (a, b) => a - b,
        ),
      };
      const problem = dieProblem(die.scores, die.explode);
      if (!problem) {
        set(die);
        if (skipped) message.textContent = `A die ${skipped}, so that was passed over.`;
        return;
      }
      skipped = problem;
    }
  }

  // Faces come and go at the low end, since the high ones are those that score.
  function resize(count) {
    const { scores, explode } = current();
    const added = count - scores.length;
    const die = {
      scores: Array.from({ length: count }, (_, i) => scores[i - added] ?? 0),
      explode: explode.map((face) => face + added).filter((face) => face > 0),
    };
    const problem = dieProblem(die.scores, die.explode);
    if (!problem) return set(die);
    size.show(scores.length);
    size.complain(`A die ${problem}, and with ${count} faces this one has none.`);
  }

  const options = Object.keys(DIE_PRESETS).map((name) => [name, name]);
  const preset = makeField({ kind: "choice", label: "Die", options }, `${side}die`, (name) => {
    if (name !== "your own" || !current().scores.length) set(DIE_PRESETS[name]);
  });
  const size = makeField({ kind: "number", label: "Faces", ...FACES }, `${side}faces`, resize);
  const faces = Array.from({ length: FACES.high }, (_, i) => button("", () => tap(i + 1)));
  const row = el("div", { class: "nwod-faces" }, faces);
  const own = el("div", {}, size.element, row, message, form.field(`${side}botch`));

  let shown = "";
  function show({ die }, { note, disabled } = {}) {
    const { scores = [], explode = [] } = die ?? {};
    const same = (other) => `${other.scores};${other.explode}` === `${scores};${explode}`;
    preset.show(
      Object.keys(DIE_PRESETS).find((name) => same(DIE_PRESETS[name])) ?? "your own",
      note,
      disabled,
    );
    own.hidden = !die;
    if (!die || shown === `${scores};${explode}`) return;
    shown = `${scores};${explode}`;
    size.show(scores.length);
    message.textContent = "Tap a face to change it. ↻ adds another die.";
    for (const [i, face] of faces.entries()) {
      const [short, long] = faceWords(scores[i], explode.includes(i + 1));
      face.hidden = i >= scores.length;
      face.replaceChildren(el("b", {}, `${i + 1}`), short);
      face.setAttribute("aria-label", `Face ${i + 1} ${long}`);
      face.dataset.sign = Math.sign(scores[i]);
    }
  }
  return { elements: [preset.element, own], show };
}
