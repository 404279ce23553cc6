// A program for the exact package that prints the same answer. No name of a reader's goes into it.
import { bonusesOf, shrinking } from "./actions.js";

const VARIABLES = ["a", "b", "c"];
const SLOW = "# With many dice, this can take minutes or pass the package's limits.";

function literal(value) {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.join(", ")}]`;
  return value === null ? "None" : JSON.stringify(value);
}

// Keywords that are at their defaults are left out.
function call(name, positional, given = {}, defaults = {}) {
  const keywords = Object.keys(defaults)
    .filter((key) => literal(given[key]) !== literal(defaults[key]))
    .map((key) => `${key}=${literal(key === "again" && given[key] === 11 ? null : given[key])}`);
  return `${name}(${[...positional, ...keywords].join(", ")})`;
}

function rewarded(code, at, keep = true) {
  const bonuses = Object.entries(at).filter(([, bonus]) => bonus);
  const table = `{${bonuses.map((pair) => pair.join(": ")).join(", ")}}`;
  return bonuses.length ? call("reward", [code, table], { keep }, { keep: true }) : code;
}

function rollCall(rules, dice = rules.dice) {
  const usual = { again: 10, rote: false, target: 8, ones_subtract: false, edition: 1 };
  let code = call("pool", [dice], rules, usual);
  if (rules.die) {
    const plain = { explode: [], botch: null, botch_on: null };
    const die = call("Die", [literal(rules.die.scores)], rules.die, plain);
    code = call(`${die}.pool`, [dice], rules, { rote: false });
  } else if (rules.helpers.length) {
    const helpers = rules.helpers.map((size) =>
      call("pool", [size], rules, size ? {} : { edition: 1 }),
    );
    code = call("teamwork", [dice, literal(helpers)], rules, usual);
  }
  if (rules.keep !== "one") code = `${rules.keep}_of_two(${code})`;
  return rewarded(rules.automatic ? `${code} + ${rules.automatic}` : code, { 1: rules.extra });
}

const printed = (label, chance) => `print("${label}:", percent(${chance}))`;
const defined = (sides, make) => sides.map((rules, i) => `${VARIABLES[i]} = ${make(rules)}`);
const eachPrinted = (sides, chance) =>
  sides.map((rules, i) => printed(rules.colour, chance(VARIABLES[i], rules)));

function twoSided(question) {
  const outcomes = { A: "win", B: "lose", "A tie": "tie" };
  return [
    `result = ${question}`,
    ...Object.entries(outcomes).map(([label, name]) => printed(label, `result.${name}`)),
  ];
}

function contestLines({ sides }) {
  const layered = sides.length > 2 || sides.some(({ keep }) => keep !== "one");
  const lines = defined(sides, (rules) => rollCall(rules));
  if (layered && sides.some(({ helpers }) => helpers.length)) lines.push(SLOW);
  if (sides.length === 2) return [...lines, ...twoSided("contest(a, b)")];
  const others = (name) => VARIABLES.filter((other) => other !== name).join(", ");
  return [
    ...lines,
    ...VARIABLES.map((name) => `${name}_wins = contest(${name}, best_of(${others(name)})).win`),
    ...eachPrinted(sides, (name) => `${name}_wins`),
    printed("A tie", "1 - a_wins - b_wins - c_wins"),
  ];
}

function extendedLines(asked) {
  function rolls(rules) {
    const code = rewarded(
      rollCall(rules, rules.fade ? "n" : undefined),
      ...bonusesOf(rules, asked),
    );
    return rules.fade ? `[${code} for n in ${literal(shrinking(rules))}]` : code;
  }
  const chance = (name, { rolls, fade_on }) =>
    call(
      "extended",
      [name, `goal=${asked.goal}`, `rolls=${rolls}`],
      { advance: fade_on },
      { advance: "roll" },
    );
  return [...defined(asked.sides, rolls), ...eachPrinted(asked.sides, chance)];
}

function fightLines({ parties, edition, first }, { isRefused }) {
  const usual = {
    health: 7,
    defense: 0,
    weapon: 0,
    armor: 0,
    again: 10,
    rote: false,
    attack: "weapon",
  };
  function fighters(rules) {
    const one = call("Fighter", [rules.dice], rules, usual);
    return `    ${rules.count > 1 ? `*[${one}] * ${rules.count}` : one},\n`;
  }
  const [a, b] = parties.map((party) => party.reduce((all, f) => all + f.count * f.health, 0));
  const fight = (side) => `fight(a, b, edition=${edition}, first="${side}")`;
  const [now, otherwise] = first === "a" ? ["first", "second"] : ["second", "first"];
  return [
    ...defined(parties, (party) => `[\n${party.map(fighters).join("")}]`),
    ...(isRefused ? ["# Nobody can be hurt, so the package refuses this fight."] : []),
    ...(a * b > 2000 ? [SLOW] : []),
    `result = ${fight(first)}`,
    printed(`A wins striking ${now}`, "result.win"),
    printed(`A wins striking ${otherwise}`, `${fight(first === "a" ? "b" : "a")}.win`),
    printed("Someone goes down", "result.survivors.at_most(len(a) - 1)"),
    'print("Health left:", decimal(result.health_left.mean()))',
  ];
}

const LINES = {
  roll: ({ sides, goal }) => [
    ...defined(sides, (rules) => rollCall(rules)),
    ...eachPrinted(sides, (name) => `${name}.at_least(${goal})`),
  ],
  contest: contestLines,
  extended: extendedLines,
  race: ({ sides: [a, b] }) => [
    ...defined([a, b], (rules) => rollCall(rules)),
    ...(a.goal * b.goal > 2000 ? [SLOW] : []),
    ...twoSided(`race(a, b, ${a.goal}, ${b.goal})`),
  ],
  fight: fightLines,
};

export function pythonFor(asked, answer) {
  const body = LINES[asked.question](asked, answer).join("\n");
  const called = [...new Set(body.match(/\.?\w+(?=\()/g))].sort();
  const formats = called.filter((name) => ["decimal", "percent"].includes(name));
  const ours = called.filter((name) => !/^(\.|print|len)/.test(name) && !formats.includes(name));
  return `from nwod import ${ours.join(", ")}\nfrom nwod.article import ${formats.join(", ")}\n\n${body}`;
}
