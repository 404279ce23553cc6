// The calculator's settings: their link keys, and which of them go together.

export const MOST_DICE = 100;
export const MOST_ROLLS = 30;
export const FACES = { low: 4, high: 20 };
export const SIDES = ["", "b.", "c."];

const numberSpec = (label, low, high, start, names) => ({
  kind: "number",
  label,
  low,
  high,
  default: start,
  names,
});
const choiceSpec = (label, options, kind = "choice") => ({
  kind,
  label,
  options,
  default: options[0][0],
});
const toggleSpec = (label) => ({ kind: "toggle", label, default: false });
const listSpec = (low, high, most) => ({ kind: "list", low, high, most, default: [] });

const ROLL_SPECS = {
  dice: numberSpec("Dice", 0, MOST_DICE, 5, { 0: "chance die" }),
  again: choiceSpec("Again", [
    ["10", "10-again"],
    ["9", "9-again"],
    ["8", "8-again"],
    ["None", "no extra dice"],
  ]),
  rote: toggleSpec("Rote"),
  target: numberSpec("Target", 2, 10, 8),
  ones_subtract: toggleSpec("1s cancel successes"),
  edition: choiceSpec("Edition", [
    ["1", "first"],
    ["2", "second"],
  ]),
  helpers: listSpec(0, 30, 6),
  keep: choiceSpec("Roll", [
    ["one", "once"],
    ["best", "twice, keep the best"],
    ["worst", "twice, keep the worst"],
  ]),
  automatic: numberSpec("Automatic successes", 0, 10, 0),
  scores: listSpec(-5, 5, FACES.high),
  explode: listSpec(1, FACES.high, FACES.high),
  botch: choiceSpec("Botch", [
    ["None", "never"],
    ["no hits", "no hits, one cancels"],
    ["below zero", "sum below zero"],
  ]),
  health: numberSpec("Health", 1, 20, 7),
  defense: numberSpec("Defense", 0, 20, 0),
  weapon: numberSpec("Weapon", 0, 10, 0),
  armor: numberSpec("Armor", 0, 10, 0),
};

// Links leave out a setting that is at its default, so these defaults can never change.
// A default of null is worked out from the other settings.
export const SPECS = {
  question: choiceSpec(
    "Question",
    [
      ["roll", "Roll"],
      ["contest", "Contest"],
      ["extended", "Extended"],
      ["fight", "Fight"],
    ],
    "tabs",
  ),
  goal: numberSpec("Goal", 1, 100, null),
  exceptional: numberSpec("Exceptional on", 2, 20, 5),
  rolls: numberSpec("Rolls", 1, MOST_ROLLS, null),
  reading: choiceSpec(
    "Chart",
    [
      ["exactly", "Exactly"],
      ["at least", "At least"],
    ],
    "tabs",
  ),
};
for (const side of SIDES) {
  for (const [key, spec] of Object.entries(ROLL_SPECS)) {
    SPECS[side + key] = side && key === "dice" ? { ...spec, default: null } : spec;
  }
}

export function sideValues(values, side, as = side) {
  return Object.fromEntries(Object.keys(ROLL_SPECS).map((key) => [as + key, values[side + key]]));
}

export function sideDefaults(side) {
  return Object.fromEntries(
    Object.keys(ROLL_SPECS).map((key) => [side + key, SPECS[side + key].default]),
  );
}

export function inLink(key, values) {
  const side = SIDES.findLast((prefix) => key.startsWith(prefix));
  if (side && values[`${side}dice`] === null) return false;
  return key === "dice" || String(values[key]) !== String(SPECS[key].default);
}

export function dieProblem(scores, explode) {
  if (scores.length < FACES.low) return `needs ${FACES.low} to ${FACES.high} faces`;
  if (Math.max(...scores) < 1) return "needs a face that scores";
  if (explode.some((face) => scores[face - 1] !== 1))
    return "may explode only on faces that score 1";
  return new Set(explode).size === scores.length ? "needs a face that does not explode" : "";
}

export function repair(values) {
  const problems = [];
  for (const side of SIDES) {
    const { scores, explode } = sideValues(values, side, "");
    const problem = (scores.length || explode.length) && dieProblem(scores, explode);
    if (problem) problems.push(`${side}scores, since a die ${problem}`);
    values[`${side}scores`] = problem ? [] : scores;
    values[`${side}explode`] = problem ? [] : [...new Set(explode)].sort((a, b) => a - b);
  }
  if (values["b.dice"] === null && values["c.dice"] !== null) {
    Object.assign(values, sideValues(values, "c.", "b."), sideDefaults("c."));
  }
  return problems;
}

// Why a setting has no effect, for the combinations that the package lacks.
function reasons(given, side, question) {
  const why = {};
  const rule = (keys, reason) => {
    for (const key of keys) why[key] ??= reason;
  };
  if (question === "fight") {
    rule(
      ["scores", "botch", "target", "ones_subtract", "helpers", "keep", "automatic"],
      "A fight uses plain pools.",
    );
    if (side) rule(["edition"], "Both sides use A’s edition.");
  } else if (given.scores.length) {
    rule(["again", "target", "ones_subtract"], "The die’s faces set this.");
    rule(["edition"], "Only the standard die has a chance die.");
    rule(["helpers"], "Teamwork needs the standard die.");
  } else if (given.helpers.length) {
    rule(["ones_subtract"], "Teamwork has no rule for cancelling 1s.");
  } else if (given.ones_subtract) {
    rule(["helpers"], "Teamwork has no rule for cancelling 1s.");
  }
  return why;
}

function rulesOf(values, side, overruled) {
  const given = sideValues(values, side, "");
  for (const [key, note] of Object.entries(reasons(given, side, values.question))) {
    given[key] =
      key === "edition" && values.question === "fight" ? values.edition : ROLL_SPECS[key].default;
    overruled[side + key] = { value: given[key], note, disabled: true };
  }
  given.dice ??= ROLL_SPECS.dice.default;
  overruled[`${side}dice`] = { value: given.dice };
  const rules = { ...given, edition: Number(given.edition), again: Number(given.again) || 11 };
  if (rules.again < rules.target) {
    rules.again = rules.target;
    overruled[`${side}again`] = {
      note: `Only a success adds a die, so this acts as ${rules.again}-again.`,
    };
  }
  if (given.scores.length) {
    rules.die = {
      scores: given.scores,
      explode: given.explode,
      botch: given.botch === "None" ? null : given.botch,
    };
    rules.dice = Math.max(1, given.dice);
    if (!given.dice)
      overruled[`${side}dice`].note = "This die has no chance die, so one is rolled.";
  }
  return rules;
}

// The question that the settings ask, and a note for each field that does not mean what it says.
export function questionOf(values) {
  const { question, exceptional, reading } = values;
  const overruled = {};
  const given = SIDES.filter((side) => values[`${side}dice`] !== null).length;
  const count = { contest: Math.max(2, given), fight: 2 }[question] ?? given;
  const sides = SIDES.slice(0, count).map((side) => rulesOf(values, side, overruled));
  const goal = values.goal ?? (question === "extended" ? 10 : 1);
  const rolls = values.rolls ?? Math.min(MOST_ROLLS, Math.max(1, sides[0].dice));
  overruled.goal = { value: goal };
  overruled.rolls = {
    value: rolls,
    note: values.rolls ? "" : "The usual cap is one roll for each die.",
  };
  return { asked: { question, sides, goal, rolls, exceptional, reading }, overruled };
}
