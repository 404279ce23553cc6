// Each question's answer, as data: a sentence, a summary, remarks, a chart and a table.
import { counted, decimal, percent, range } from "../parts/numbers.js";
import {
  bonusesOf,
  contestOf,
  extendedOf,
  marginOf,
  meanRolls,
  sharedLead,
  shrinking,
} from "./actions.js";
import { bandsOf } from "./bands.js";
import { fightAnswer } from "./fight-answer.js";
import {
  between,
  diceNeeded,
  keepOne,
  mean,
  rangesOf,
  remembered,
  rewardOf,
  rollOf,
  successesOf,
  sum,
} from "./odds.js";
import { raceOf } from "./race.js";
import { against, bold, eachSide, isHairBelow, overTime, summaryOf, upTo1000 } from "./report.js";
import { MOST_DICE, MOST_ROLLS } from "./specs.js";

const AIMS = [50, 75, 90];
const RULES = "dice die again rote target ones_subtract edition helpers keep automatic extra";

const successWords = (count) => counted(count, "success", "successes");
const titlesOf = (sides, lone) =>
  sides.length > 1 ? sides.map(({ label }) => label) : [sides[0].name || lone];

// A move changes one roll at most, so the rest are remembered, by the rules that bear on them.
const bearing = (side) => Object.fromEntries(RULES.split(" ").map((key) => [key, side[key]]));
const knownRoll = remembered(rollOf, 100);
const rollFor = (side) => knownRoll(bearing(side));
const neededFor = remembered(
  ([rules, goal]) =>
    diceNeeded(
      rules,
      goal,
      AIMS.map((aim) => aim / 100),
      MOST_DICE,
    ),
  6,
);

function spreadOf(title, sides, spreads, { reading, goal }) {
  const bands = bandsOf(spreads);
  const named = (word, i) =>
    sides.length > 1 ? `${sides[i].label} ${word}` : word[0].toUpperCase() + word.slice(1);
  const columns = spreads.map(rangesOf).flatMap((within, i) => [
    { reading: "exactly", i, chances: bands.map(({ low, high }) => within(low, high)) },
    { reading: "at least", i, chances: bands.map(({ low }) => within(low)) },
  ]);
  const series = columns
    .filter((column) => column.reading === reading)
    .map(({ i, chances }) => {
      const { colour } = sides[i];
      const looks = bands.map(({ high }) => (high < goal ? `${colour} nwod-faint` : colour));
      return { name: named(reading, i), chances, colour, looks, mark: "bars" };
    });
  const labels = bands.map(({ label }) => label);
  return {
    plot: { title, labels, series },
    table: [
      [title, ...columns.map((column) => named(column.reading, column.i))],
      ...labels.map((label, row) => [label, ...columns.map(({ chances }) => chances[row])]),
    ],
  };
}

function rollAnswer(asked) {
  const { sides, goal, exceptional } = asked;
  const rolls = sides.map(rollFor);
  const spreads = rolls.map(successesOf);
  const columns = rolls.map(({ dramatic, chances }, i) => {
    const outcomes = [
      dramatic,
      chances[0],
      sum(chances, 1, exceptional),
      sum(chances, exceptional),
    ];
    const needed = neededFor([{ ...bearing(sides[i]), dice: null }, goal]);
    return [
      ["Dramatic failure", against(outcomes, 0)],
      ["Failure", against(outcomes, 1)],
      ["Any success", between(spreads[i], 1)],
      [`Success (${exceptional > 2 ? `1 to ${exceptional - 1}` : 1})`, against(outcomes, 2)],
      [`Exceptional (${exceptional} or more)`, against(outcomes, 3)],
      ["Mean successes", decimal(mean(chances), 2, sides[i].extra && isHairBelow(spreads[i]))],
      ...AIMS.map((aim, k) => [
        `Dice for ${aim}% at ${goal} or more`,
        `${needed[k] ?? `over ${MOST_DICE}`}`,
      ]),
    ];
  });
  const reached = spreads.map((chances) => between(chances, goal));
  const { dice } = sides[0];
  const luck = spreads.map((chances, i) => {
    const [worse, same, better] = [[0, goal - 1], [goal, goal], [goal + 1]].map((ends) =>
      percent(between(chances, ...ends)),
    );
    const whose = sides.length > 1 ? `${sides[i].label}’s rolls` : "rolls";
    return `How lucky is exactly ${goal}? It beats ${worse} of ${whose} and matches ${same}, and ${better} do better.`;
  });
  return {
    sentence:
      sides.length > 1
        ? `At least ${successWords(goal)}: ${eachSide(sides, reached)}.`
        : `With ${dice ? counted(dice, "die", "dice") : "a chance die"}, you get at least ${successWords(goal)} ${bold(reached[0])} of the time.`,
    summary: summaryOf(titlesOf(sides, "This roll"), columns),
    remarks: luck,
    ...spreadOf("Successes", sides, spreads, asked),
  };
}

// The first side's lead on one axis, from losing to winning.
function leadPlot([first, ...others], ahead, tie, behind, reading) {
  const level = behind.length - 1;
  const leads = [...behind.slice(1).reverse(), tie, ...ahead.slice(1)];
  const within = rangesOf(leads);
  const signed = (x) => `${["−", "", "+"][Math.sign(x - level) + 1]}${Math.abs(x - level)}`;
  const bands = bandsOf([leads]).filter(({ low, high }) => low || within(low, high)[0]);
  const labelOf = ({ low, high, label }) =>
    low < high && !low ? `${signed(high)} or less` : label.replace(/\d+/g, signed);
  const keys = {
    B: others.length > 1 ? "Another is ahead" : `${others[0].label} wins`,
    level: "A tie",
    A: `${first.label} wins`,
  };
  const series = {
    name: reading === "exactly" ? "Exactly" : "At least",
    mark: "bars",
    chances: bands.map(({ low, high }) => within(low, reading === "exactly" ? high : undefined)),
    looks: bands.map(({ low, high }) => (high < level ? "B" : low > level ? "A" : "level")),
  };
  const title = `${first.label}’s lead in successes`;
  return { title, labels: bands.map(labelOf), series: [series], keys };
}

function contestAnswer({ sides, reading }) {
  const spreads = sides.map(rollFor).map(successesOf);
  const rivals = spreads.map((_, i) =>
    spreads.filter((_, k) => k !== i).reduce((a, b) => keepOne(a, b, "best")),
  );
  const results = spreads.map((ours, i) => contestOf(ours, rivals[i]));
  const margins = spreads.map((ours, i) => marginOf(ours, rivals[i]));
  const wins = results.map(({ win }) => win);
  const shares = wins.map((win) => win / sum(wins));
  const tie = sides.length > 2 ? sharedLead(...spreads) : results[0].tie;
  const columns = results.map((result, i) => {
    const outcomes = [result.win, result.tie, result.lose];
    return [
      ...["Win", "Tie", "Lose"].map((label, k) => [label, against(outcomes, k)]),
      ["Win, with ties rerolled", sum(wins) ? against(shares, i) : "never"],
      ["Mean margin", decimal(mean(margins[i]))],
    ];
  });
  const all = sides.length > 2 ? " A tie is a shared lead, and then all three roll again." : "";
  const behind = sides.length > 2 ? marginOf(rivals[0], spreads[0]) : margins[1];
  return {
    sentence: `Who wins: ${eachSide(
      sides,
      columns.map(([[, win]]) => win),
    )}. A tie: ${bold([tie, sum(wins)])}.`,
    summary: summaryOf(titlesOf(sides), columns),
    remarks: [`The margin is the lead in successes, and 0 without a win.${all}`],
    table: spreadOf("Margin", sides, margins, {}).table,
    plot: leadPlot(sides, margins[0], results[0].tie, behind, reading),
  };
}

function extendedAnswer(asked) {
  const { sides, goal, progress } = asked;
  const named = (words, { label }) =>
    sides.length > 1 ? `${label}, ${words.toLowerCase()}` : words;
  const longest = Math.max(...sides.map(({ rolls }) => rolls));
  const series = [];
  const columns = sides.map((side) => {
    const rolls = shrinking(side).map((dice) =>
      rewardOf(rollFor({ ...side, dice }), ...bonusesOf(side, asked)),
    );
    const [patient, strict] = [false, true].map((stops) => {
      const done = extendedOf(rolls, goal, side.rolls, stops, side.fade_on === "failure");
      return range(1, longest).map((made) => done[Math.min(made, side.rolls) - 1]);
    });
    series.push(
      { name: named("Done", side), chances: patient, colour: side.colour, mark: "line" },
      {
        name: named("If a failure ends it", side),
        chances: strict,
        colour: side.colour,
        mark: "dashes",
      },
    );
    return [
      ["Done in time", patient.at(-1)],
      ["If a failure ends it", strict.at(-1)],
      ["Mean rolls", side.fade ? "–" : upTo1000(meanRolls(rolls[0], goal))],
    ];
  });
  const done = columns.map(([[, chance]]) => chance);
  const [verb, task] = {
    successes: ["gather", successWords(goal)],
    rolls: ["make", counted(goal, "successful roll")],
    doors: ["open", counted(goal, "Door")],
  }[progress];
  const caps = [...new Set(sides.map(({ rolls }) => rolls))];
  const time = caps.length > 1 ? "one roll for each die" : counted(longest, "roll");
  const doors =
    progress === "doors" ? " A success opens one Door, and an exceptional success two." : "";
  return {
    sentence:
      sides.length > 1
        ? `${task} within ${time}: ${eachSide(sides, done)}.`
        : `You ${verb} ${task} within ${time} ${bold(done[0])} of the time.`,
    summary: summaryOf(titlesOf(sides, "This action"), columns),
    remarks: [
      `A dramatic failure always ends the action. The mean is for one that nothing ends, on a pool that keeps its dice.${doors}`,
    ],
    ...overTime("Rolls", series),
  };
}

function raceAnswer({ sides }) {
  const spreads = sides.map(rollFor).map(successesOf);
  const { win, tie, lose } = raceOf(
    spreads,
    sides.map(({ goal }) => goal),
  );
  const [ours, theirs, level] = [0, 1, 2].map((i) => against([win, lose, tie], i));
  const alone = spreads.map((chances, i) =>
    extendedOf([{ dramatic: 0, chances }], sides[i].goal, MOST_ROLLS),
  );
  const settled = range(1, MOST_ROLLS).find((turn) =>
    alone.every((done) => done[turn - 1][1] < 0.004_999),
  );
  const series = sides.map(({ label, colour }, i) => ({
    name: `${label} has finished`,
    chances: alone[i].slice(0, settled),
    colour,
    mark: "line",
  }));
  const columns = [ours, theirs].map((wins, i) => [
    ["Finishes first", wins],
    ["Same turn", level],
    ["Mean turns, alone", upTo1000(meanRolls({ chances: spreads[i] }, sides[i].goal))],
  ]);
  return {
    sentence: `Who finishes first: ${eachSide(sides, [ours, theirs])}. The same turn: ${bold(level)}.`,
    summary: summaryOf(titlesOf(sides), columns),
    remarks: [
      "Both roll each turn, and no failure ends the race. For a head start, lower that side’s goal.",
    ],
    ...overTime("Turn", series),
  };
}

const ANSWERS = {
  roll: rollAnswer,
  contest: contestAnswer,
  extended: extendedAnswer,
  race: raceAnswer,
  fight: fightAnswer,
};

export function answerTo(asked) {
  return ANSWERS[asked.question](asked);
}
