// Each question's answer, as data: a sentence, a summary, a chart and a table.
// A cell of the summary or the table is either text or a chance.
import { counted, decimal, percent } from "../parts/numbers.js";
import { contestOf, extendedOf, fightOf, marginOf, meanRolls, sharedLead } from "./actions.js";
import { bandsOf } from "./bands.js";
import { between, diceNeeded, keepOne, mean, rangesOf, rollOf, successesOf, sum } from "./odds.js";
import { MOST_DICE } from "./settings.js";

export const NAMES = ["A", "B", "C"];
const AIMS = [50, 75, 90];
const MANY_ROLLS = 1000;

const successWords = (count) => counted(count, "success", "successes");
const bold = (chance) => `**${percent(chance)}**`;
const eachSide = (chances) =>
  chances.map((chance, i) => `${NAMES[i]}\u00a0${bold(chance)}`).join(", ");

// A move changes one roll at most, so each place keeps its last result.
function keptByPlace(work) {
  const last = [];
  return (question, place) => {
    const key = JSON.stringify(question);
    if (last[place]?.key !== key) last[place] = { key, result: work(question) };
    return last[place].result;
  };
}
const rollAt = keptByPlace(rollOf);
const neededAt = keptByPlace(([rules, goal]) =>
  diceNeeded(
    rules,
    goal,
    AIMS.map((aim) => aim / 100),
    MOST_DICE,
  ),
);

// One of several outcomes that leave no other, against all the rest.
function against(outcomes, i) {
  return [outcomes[i], sum(outcomes.filter((_, other) => other !== i))];
}

function summaryOf(columns, only) {
  const header = ["", ...(columns.length > 1 ? NAMES.slice(0, columns.length) : [only])];
  return [
    header,
    ...Object.keys(columns[0]).map((label) => [label, ...columns.map((c) => c[label])]),
  ];
}

function spreadOf(title, spreads, { reading, goal }) {
  const bands = bandsOf(spreads);
  const named = (word, i) =>
    spreads.length > 1 ? `${NAMES[i]} ${word}` : word[0].toUpperCase() + word.slice(1);
  const columns = spreads.map(rangesOf).flatMap((within, i) => [
    { reading: "exactly", i, chances: bands.map(({ low, high }) => within(low, high)) },
    { reading: "at least", i, chances: bands.map(({ low }) => within(low)) },
  ]);
  const series = columns
    .filter((column) => column.reading === reading)
    .map(({ i, chances }) => ({
      name: named(reading, i),
      chances,
      colour: NAMES[i],
      mark: "bars",
    }));
  const labels = bands.map(({ label }) => label);
  return {
    plot: { title, labels, series, faintBelow: bands.filter(({ high }) => high < goal).length },
    table: [
      [title, ...columns.map((column) => named(column.reading, column.i))],
      ...labels.map((label, row) => [label, ...columns.map(({ chances }) => chances[row])]),
    ],
  };
}

function overTime(title, series) {
  const labels = series[0].chances.map((_, i) => String(i + 1));
  const rows = labels.map((label, row) => [label, ...series.map(({ chances }) => chances[row])]);
  // A line needs two points.
  const drawn = labels.length > 1 ? series : series.map((one) => ({ ...one, mark: "bars" }));
  return {
    plot: { title, labels, series: drawn },
    table: [[title, ...series.map(({ name }) => name)], ...rows],
  };
}

function rollAnswer(asked) {
  const { sides, goal, exceptional } = asked;
  const rolls = sides.map(rollAt);
  const spreads = rolls.map(successesOf);
  const columns = rolls.map(({ dramatic, chances }, i) => {
    const outcomes = [
      dramatic,
      chances[0],
      sum(chances, 1, exceptional),
      sum(chances, exceptional),
    ];
    const needed = neededAt([{ ...sides[i], dice: null }, goal], i);
    return {
      "Dramatic failure": against(outcomes, 0),
      Failure: against(outcomes, 1),
      "Any success": between(spreads[i], 1),
      [`Success (${exceptional > 2 ? `1 to ${exceptional - 1}` : 1})`]: against(outcomes, 2),
      [`Exceptional (${exceptional} or more)`]: against(outcomes, 3),
      "Mean successes": decimal(mean(chances)),
      ...Object.fromEntries(
        AIMS.map((aim, k) => [
          `Dice for ${aim}% at ${goal} or more`,
          `${needed[k] ?? `over ${MOST_DICE}`}`,
        ]),
      ),
    };
  });
  const reached = spreads.map((chances) => between(chances, goal));
  const { dice } = sides[0];
  const luck = spreads.map((chances, i) => {
    const [worse, same, better] = [[0, goal - 1], [goal, goal], [goal + 1]].map((ends) =>
      percent(between(chances, ...ends)),
    );
    const whose = sides.length > 1 ? `${NAMES[i]}’s rolls` : "rolls";
    return `How lucky is exactly ${goal}? It beats ${worse} of ${whose} and matches ${same}, and ${better} do better.`;
  });
  return {
    sentence:
      sides.length > 1
        ? `At least ${successWords(goal)}: ${eachSide(reached)}.`
        : `With ${dice ? counted(dice, "die", "dice") : "a chance die"}, you get at least ${successWords(goal)} ${bold(reached[0])} of the time.`,
    summary: summaryOf(columns, "This roll"),
    remarks: luck,
    ...spreadOf("Successes", spreads, asked),
  };
}

function contestAnswer({ sides, reading }) {
  const spreads = sides.map(rollAt).map(successesOf);
  const rivals = spreads.map((_, i) =>
    spreads.filter((_, k) => k !== i).reduce((a, b) => keepOne(a, b, "best")),
  );
  const results = spreads.map((ours, i) => contestOf(ours, rivals[i]));
  const margins = spreads.map((ours, i) => marginOf(ours, rivals[i]));
  const wins = results.map(({ win }) => win);
  const tie = sides.length > 2 ? sharedLead(...spreads) : results[0].tie;
  const columns = results.map((result, i) => {
    const outcomes = [result.win, result.tie, result.lose];
    return {
      Win: against(outcomes, 0),
      Tie: against(outcomes, 1),
      Lose: against(outcomes, 2),
      "Win, with ties rerolled": sum(wins)
        ? against(
            wins.map((win) => win / sum(wins)),
            i,
          )
        : "never",
      "Mean margin": decimal(mean(margins[i])),
    };
  });
  const all = sides.length > 2 ? " A tie is a shared lead, and then all three roll again." : "";
  return {
    sentence: `Who wins: ${eachSide(columns.map((column) => column.Win))}. A tie: ${bold([tie, sum(wins)])}.`,
    summary: summaryOf(columns),
    remarks: [`The margin is the lead in successes, and 0 without a win.${all}`],
    ...spreadOf("Margin", margins, { reading, goal: 1 }),
  };
}

function extendedAnswer({ sides, goal, rolls }) {
  const named = (words, i) => (sides.length > 1 ? `${NAMES[i]}, ${words.toLowerCase()}` : words);
  const series = [];
  const columns = sides.map((rules, i) => {
    const roll = rollAt(rules, i);
    const [patient, strict] = [false, true].map((stop) => extendedOf(roll, goal, rolls, stop));
    series.push(
      { name: named("Done", i), chances: patient, colour: NAMES[i], mark: "line" },
      { name: named("If a failure ends it", i), chances: strict, colour: NAMES[i], mark: "dashes" },
    );
    const average = meanRolls(roll, goal);
    return {
      "Done in time": patient.at(-1),
      "If a failure ends it": strict.at(-1),
      "Mean rolls": average < MANY_ROLLS + 1e-6 ? decimal(average) : `over ${MANY_ROLLS}`,
    };
  });
  const done = columns.map((column) => column["Done in time"]);
  const task = `${successWords(goal)} within ${counted(rolls, "roll")}`;
  return {
    sentence:
      sides.length > 1
        ? `${task}: ${eachSide(done)}.`
        : `You gather ${task} ${bold(done[0])} of the time.`,
    summary: summaryOf(columns, "This action"),
    remarks: ["A dramatic failure always ends the action. The mean is for one that nothing ends."],
    ...overTime("Rolls", series),
  };
}

function fightAnswer({ sides }) {
  const { win, lose, meanTurns, overBy, firstBlows } = fightOf(...sides, sides[0].edition);
  const columns = firstBlows.map((blow, i) => ({
    Wins: against([win, lose], i),
    "First blow hits": between(blow.chances, 1),
    "Its mean damage": decimal(blow.mean, 2, blow.justBelow),
  }));
  const turns = overBy.findIndex(([, going]) => going < 0.004_999) + 1;
  const series = [
    { name: "Fight is over", chances: overBy.slice(0, turns), colour: "A", mark: "line" },
  ];
  return {
    sentence: `A strikes first and wins ${bold([win, lose])} of the time. The fight lasts **${decimal(meanTurns)}** turns on average.`,
    summary: summaryOf(columns),
    remarks: [
      "Damage is before any wounds, and counts misses. A fighter loses a die with two boxes left, and two with one.",
    ],
    ...overTime("Turn", series),
  };
}

export function answerTo(asked) {
  const answers = {
    roll: rollAnswer,
    contest: contestAnswer,
    extended: extendedAnswer,
    fight: fightAnswer,
  };
  return answers[asked.question](asked);
}
