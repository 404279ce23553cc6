// The calculator's settings, by their keys in a link.
//
// Links leave out a setting that is at its default, so these defaults can never change.
// A default of null is worked out from the other settings.
import { range } from "../parts/numbers.js";

export const MOST_DICE = 100;
export const MOST_ROLLS = 30;
export const MOST_FIGHTERS = 6;
export const FACES = { low: 4, high: 20 };

// A slot is the prefix of one roll's or one fighter's keys.
export const ROLLS = ["", "b.", "c."];
export const PARTIES = ["a", "b"].map((side, i) => [
  ROLLS[i],
  ...range(2, MOST_FIGHTERS).map((place) => `${side}${place}.`),
]);
export const SLOTS = [...PARTIES.flat(), "c."];

export function number(label, low, high, start, hint) {
  return { kind: "number", compact: true, label, low, high, default: start, hint };
}
function choice(label, options, hint, kind = "choice") {
  return { kind, label, options, default: options[0][0], hint };
}
const toggle = (label, hint) => ({ kind: "toggle", label, default: false, hint });
const list = (low, high, most) => ({ kind: "list", low, high, most, default: [] });
const worded = (words) => Object.entries(words);

const SHARED = {
  name: { kind: "text", label: "Name", most: 24, default: "" },
  dice: {
    ...number("Dice", 0, MOST_DICE, 5, "Or type a sum, such as 3+2−1."),
    sums: true,
    names: { 0: "a chance die, which succeeds only on a 10" },
    common: range(1, 12),
  },
  again: choice(
    "Again",
    [
      ["10", "10-again"],
      ["9", "9-again"],
      ["8", "8-again"],
      ["None", "no extra dice"],
    ],
    "Faces that add a die.",
  ),
  rote: toggle("Rote", "Reroll failures."),
};
export const FIGHTER = {
  ...SHARED,
  health: number("Health", 1, 20, 7, "Boxes left."),
  defense: number("Defense", 0, 20, 0, "Dice off an attacker."),
  weapon: number("Weapon", 0, 10, 0),
  armor: number("Armor", 0, 10, 0),
  count: number("How many", 1, MOST_FIGHTERS, 1, "Fighters like this."),
  attack: choice(
    "Attack",
    worded({
      weapon: "with a weapon",
      unarmed: "unarmed",
      gun: "with a gun",
    }),
  ),
};
export const ROLL = {
  ...SHARED,
  target: number("Target", 2, 10, 8, "The lowest face that succeeds."),
  ones_subtract: toggle("1s cancel successes"),
  edition: choice("Edition", worded({ 1: "first", 2: "second" })),
  helpers: list(0, 30, 6),
  keep: choice(
    "Roll",
    worded({ one: "once", best: "twice, keep the best", worst: "twice, keep the worst" }),
  ),
  automatic: number("Automatic successes", 0, 10, 0, "Added to every roll."),
  extra: number("Extra successes", 0, 10, 0, "Added only to a success."),
  scores: list(-5, 5, FACES.high),
  explode: list(1, FACES.high, FACES.high),
  botch: choice(
    "Botch",
    worded({
      None: "never",
      "no hits": "with no hits",
      "below zero": "below zero",
    }),
  ),
  botch_on: {
    ...list(1, FACES.high, FACES.high),
    label: "Bad faces",
    hint: "Such as 1,2. If empty, those that cancel.",
  },
  fade: number("Dice lost", 0, 10, 0, "As the action goes on."),
  fade_on: choice("Lost after", worded({ roll: "any roll", failure: "a failure" })),
  cut: number("Goal cut", 0, 10, 0, "By an exceptional success."),
};

const goal = number("Goal", 1, 100, null, "Successes needed.");
export const SPECS = {
  question: choice(
    "Question",
    worded({
      roll: "Roll",
      contest: "Contest",
      extended: "Extended",
      race: "Race",
      fight: "Fight",
    }),
    undefined,
    "tabs",
  ),
  goal,
  "b.goal": goal,
  // Each question's goal, while another is asked.
  roll_goal: goal,
  extended_goal: goal,
  race_goal: goal,
  exceptional: number("Exceptional on", 2, 20, 5, "Successes on one roll."),
  rolls: number("Rolls", 1, MOST_ROLLS, null, "The most allowed."),
  progress: choice(
    "Count",
    worded({ successes: "successes", rolls: "good rolls", doors: "Doors" }),
  ),
  first: choice("Strikes first", worded({ a: "side A", b: "side B" })),
  reading: choice("Chart", worded({ exactly: "Exactly", "at least": "At least" }), "", "tabs"),
};

export function specsOf(slot) {
  if (!ROLLS.includes(slot)) return FIGHTER;
  return { ...ROLL, ...FIGHTER };
}

for (const slot of SLOTS) {
  for (const [key, spec] of Object.entries(specsOf(slot))) {
    SPECS[slot + key] = slot && key === "dice" ? { ...spec, default: null } : spec;
  }
}
