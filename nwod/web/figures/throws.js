// Dice for the reader to throw, and a tally of their throws beside the exact chances.
import { bandsOf } from "../calculator/bands.js";
import { mean, poolOf, rangesOf, successesOf, sum } from "../calculator/odds.js";
import { button, el, sentence, strong } from "../parts/dom.js";
import { makeForm } from "../parts/form.js";
import { counted, decimal, percent, range } from "../parts/numbers.js";
import { makePlot } from "../parts/plot.js";

// Each die's run of faces: its first throw, and one more for each that explodes.
function throwPool({ scores, explode }, dice) {
  return Array.from({ length: dice }, () => {
    const run = [];
    do run.push(1 + Math.floor(Math.random() * scores.length));
    while (explode.includes(run.at(-1)));
    return run;
  });
}

// The die that the controls describe, and a note on each that had to give way.
function chosenDie({ size, target, again }) {
  const used = { target: Math.min(target, size) };
  used.again = Math.min(size, Math.max(again, used.target));
  const looks = {};
  if (used.target !== target) looks.target = { note: `The top face is ${size}, so that is used.` };
  if (used.again !== again)
    looks.again = { note: `Only a face that succeeds can explode, so ${used.again} is used.` };
  const scores = range(1, size).map((face) => +(face >= used.target));
  return [{ scores, explode: range(used.again, size) }, looks];
}

// The article's letters for a die.
function lettersOf({ scores, explode }) {
  const [f, t] = [scores.length - sum(scores), explode.length].map((n) => n / scores.length);
  const g = (sum(scores) - explode.length) / scores.length;
  const letters = {
    "Fails, f": f,
    "Succeeds, g": g,
    "Explodes, t": t,
    "Exactly one, s": g + t * f,
  };
  const tile = ([name, p]) => el("div", {}, el("dt", {}, name), el("dd", {}, percent([p, 1 - p])));
  return el("dl", {}, Object.entries(letters).map(tile));
}

export function throws(root, { controls, die: given }, host) {
  const tray = el("div", { class: "nwod-tray", role: "img", "aria-label": "No dice thrown yet" });
  const readout = el("div", { class: "nwod-readout", "aria-live": "polite" });
  const plot = makePlot();
  const scoreOf = (face) => die.scores[face - 1];
  const letters = el("div", { class: "nwod-letters" });
  let die = given;
  let exact;
  let tally;

  function tile(face, depth) {
    const kind = die.explode.includes(face) ? "B" : scoreOf(face) > 0 ? "A" : "miss";
    return el("span", { class: `nwod-die nwod-${kind}`, style: `--depth: ${depth}` }, `${face}`);
  }

  function show(runs, words) {
    tray.replaceChildren(...runs.map((run) => el("div", {}, run.map(tile))));
    const thrown = runs.map((run) => run.join(" then ")).join(", ");
    tray.setAttribute("aria-label", thrown || "No dice thrown yet");
    readout.replaceChildren(sentence(words));
    const bands = bandsOf([exact]);
    const total = sum(tally);
    const bars = (name, colour, chances) => {
      const within = rangesOf(chances);
      const heights = bands.map(({ low, high }) => within(low, high));
      return { name, colour, mark: "bars", chances: heights };
    };
    const shares = [...tally.map((count) => count / total), 0];
    plot.draw({
      title: "Successes",
      labels: bands.map(({ label }) => label),
      series: [bars("Exact", "A", exact), ...(total ? [bars("Your throws", "C", shares)] : [])],
      description: "The exact chance of each result, and its share of your throws.",
    });
  }

  function throwSome(times) {
    let [runs, successes] = [[], 0];
    for (let time = 0; time < times; time++) {
      runs = throwPool(die, form.values.dice);
      successes = Math.max(0, sum(runs.flat().map(scoreOf)));
      while (tally.length <= successes) tally.push(0);
      tally[successes]++;
    }
    const total = sum(tally);
    const average = mean(tally) / total;
    const last = `${times > 1 ? "The last throw" : "This throw"}: ${strong(counted(successes, "success", "successes"))}.`;
    show(runs, `${last} After ${counted(total, "throw")}, your average is ${decimal(average)}.`);
  }

  const form = makeForm(host.link, controls, ({ dice, ...faces }) => {
    const [chosen, looks] = faces.size ? chosenDie(faces) : [given];
    die = chosen;
    if (faces.size) letters.replaceChildren(lettersOf(die));
    if (faces.size && String(Object.values(die)) !== String(Object.values(given)))
      editor.open = true;
    exact = successesOf(poolOf({ dice, die: { ...die, botch: null } }));
    tally = [];
    show([], `Throw ${counted(dice, "die", "dice")}, and the tally starts.`);
    return looks;
  });
  const buttons = [
    button("Throw", () => throwSome(1)),
    button("Throw 1,000 times", () => throwSome(1000)),
  ];
  const [dice, ...faces] = Object.keys(controls).map((key) => form.field(key));
  const summary = el("summary", {}, "Change the die");
  const editor = el("details", { hidden: !faces.length }, summary, faces, letters);
  const box = el(
    "div",
    { class: "nwod-controls" },
    dice,
    editor,
    el("div", { class: "nwod-toolbar nwod-main" }, buttons),
  );
  root.replaceChildren(form.notice, box, tray, readout, plot.element, form.toolbar());
  form.start();
}
