// The call to the exact package that answers the same question.

const VARIABLES = ["a", "b", "c"];

function literal(value) {
  if (typeof value === "boolean") return value ? "True" : "False";
  return Array.isArray(value)
    ? `[${value.join(", ")}]`
    : value === null
      ? "None"
      : JSON.stringify(value);
}

// Keywords that are at their defaults are left out.
function pythonCall(name, positional, given = {}, defaults = {}) {
  const keywords = Object.keys(defaults)
    .filter((key) => literal(given[key]) !== literal(defaults[key]))
    .map((key) => `${key}=${literal(key === "again" && given[key] === 11 ? null : given[key])}`);
  return `${name}(${[...positional, ...keywords].join(", ")})`;
}

function rollCall(rules) {
  const usual = { again: 10, rote: false, target: 8, ones_subtract: false, edition: 1 };
  let code = pythonCall("pool", [rules.dice], rules, usual);
  if (rules.die) {
    const die = pythonCall("Die", [literal(rules.die.scores)], rules.die, {
      explode: [],
      botch: null,
    });
    code = pythonCall(`${die}.pool`, [rules.dice], rules, { rote: false });
  } else if (rules.helpers.length) {
    const helpers = rules.helpers.map((dice) =>
      pythonCall("pool", [dice], rules, dice ? {} : { edition: 1 }),
    );
    code = pythonCall("teamwork", [rules.dice, literal(helpers)], rules, usual);
  }
  if (rules.keep !== "one") code = `${rules.keep}_of_two(${code})`;
  return rules.automatic ? `${code} + ${rules.automatic}` : code;
}

function fighterCall(rules) {
  const usual = { health: 7, defense: 0, weapon: 0, armor: 0, again: 10, rote: false };
  return pythonCall("Fighter", [rules.dice], rules, usual);
}

function lastLine({ question, sides, goal, rolls }) {
  const names = VARIABLES.slice(0, sides.length);
  const others = (name) => names.filter((other) => other !== name).join(", ");
  if (question === "fight") return `fight(a, b, edition=${sides[0].edition}).win`;
  if (question === "contest" && sides.length === 2) return "contest(a, b)";
  const each = {
    roll: (name) => `${name}.at_least(${goal})`,
    contest: (name) => `contest(${name}, best_of(${others(name)})).win`,
    extended: (name) => `extended(${name}, goal=${goal}, rolls=${rolls})`,
  }[question];
  return names.length === 1
    ? each("a")
    : `(\n${names.map((name) => `    ${each(name)},\n`).join("")})`;
}

export function pythonFor(asked) {
  const { question, sides } = asked;
  const make = question === "fight" ? fighterCall : rollCall;
  const lines = sides.map((rules, i) => `${VARIABLES[i]} = ${make(rules)}`);
  const layered = sides.length > 2 || sides.some(({ keep }) => keep !== "one");
  if (question === "contest" && layered && sides.some(({ helpers }) => helpers.length)) {
    lines.push("# With many dice, this can take minutes or pass the package's limits.");
  }
  const body = [...lines, lastLine(asked)].join("\n");
  const used = [...new Set(body.match(/\.?\w+(?=\()/g))].filter((name) => name[0] !== ".");
  return `from nwod import ${used.sort().join(", ")}\n\n${body}`;
}
