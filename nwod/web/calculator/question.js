// The question that the settings ask, and how each field looks when they do.
import { fightersIn, isPresent, slotValues } from "./settings.js";
import { FIGHTER, MOST_ROLLS, PARTIES, ROLL, ROLLS } from "./specs.js";

const LETTERS = ["A", "B", "C"];
const OVER_TIME = ["fade", "fade_on", "cut"];
const FIGHTERS_OWN = Object.keys(FIGHTER).filter((key) => !(key in ROLL));

// The settings of a slot that have no effect on this question, and so are not shown.
function idleKeys(given, question) {
  if (question === "fight") return Object.keys(ROLL).filter((key) => !(key in FIGHTER));
  const idle = [...FIGHTERS_OWN, ...(question === "extended" ? [] : OVER_TIME)];
  if (!given.fade) idle.push("fade_on");
  if (given.botch !== "no hits") idle.push("botch_on");
  if (given.scores.length)
    return [...idle, "again", "target", "ones_subtract", "edition", "helpers"];
  // Teamwork has no rule for cancelling 1s.
  if (given.helpers.length) return [...idle, "botch", "ones_subtract"];
  return [...idle, "botch", ...(given.ones_subtract ? ["helpers"] : [])];
}

function dieOf({ scores, explode, botch, botch_on }, note) {
  const canCancel = scores.some((score) => score < 0);
  if (botch !== "None" && !canCancel && !botch_on.length) {
    const other = botch === "no hits" ? ", or name a bad face below" : "";
    note("botch", `No face cancels, so this die cannot botch. Tap one to −1${other}.`);
  } else if (botch !== "None")
    note(
      "botch",
      botch === "no hits" ? "No die scores, and one shows a bad face." : "More cancel than score.",
    );
  const bad = botch_on.length ? botch_on : null;
  return { scores, explode, botch: botch === "None" ? null : botch, botch_on: bad };
}

function rulesOf(values, slot, looks) {
  const given = slotValues(values, slot);
  const note = (key, words) => {
    looks[slot + key] = { ...looks[slot + key], note: words };
  };
  looks[`${slot}dice`] = { value: given.dice };
  for (const key of idleKeys(given, values.question)) {
    looks[slot + key] = { hidden: true };
    given[key] = (ROLL[key] ?? FIGHTER[key]).default;
  }
  const rules = {
    ...given,
    slot,
    edition: Number(given.edition),
    again: Number(given.again) || 11,
  };
  if (rules.again < rules.target) {
    rules.again = rules.target;
    note("again", `Only a success adds a die, so this acts as ${rules.again}-again.`);
  }
  if (given.scores.length) {
    rules.die = dieOf(given, note);
    rules.dice = Math.max(1, given.dice);
    if (!given.dice) note("dice", "This die has no chance die, so one is rolled.");
  }
  note("edition", "Only the first’s chance die explodes. Helpers use this too.");
  if (values.question === "fight") {
    const isFirst = values.edition === "1";
    note("weapon", isFirst ? "Dice added." : "Damage added.");
    note("armor", isFirst ? "Dice off an attacker." : "Damage taken off.");
    note(
      "attack",
      { unarmed: "In the second edition, armor can soak it whole.", gun: "It ignores Defense." }[
        given.attack
      ],
    );
    if (given.dice) note("dice", "The attack pool, before the weapon and the foe’s Defense.");
  }
  return rules;
}

function fightAsked(values, looks) {
  const parties = PARTIES.map((party, side) =>
    fightersIn(values, party).slots.map((slot, place, slots) => {
      const rules = rulesOf(values, slot, looks);
      const unnamed = LETTERS[side] + (slots.length > 1 ? place + 1 : "");
      return { ...rules, label: rules.name || unnamed, colour: LETTERS[side] };
    }),
  );
  looks.edition = {};
  return { parties, sides: parties.flat(), edition: Number(values.edition), first: values.first };
}

function rollsAsked(values, goal, looks) {
  const given = ROLLS.filter((slot) => isPresent(values, slot)).length;
  const count = { contest: Math.max(2, given), race: 2 }[values.question] ?? given;
  const sides = ROLLS.slice(0, count).map((slot, place) => {
    const rules = rulesOf(values, slot, looks);
    return {
      ...rules,
      label: rules.name || LETTERS[place],
      colour: LETTERS[place],
      goal: (place && values.question === "race" && values["b.goal"]) || goal,
      rolls: values.rolls ?? Math.min(MOST_ROLLS, Math.max(1, rules.dice)),
    };
  });
  return { sides };
}

export function questionOf(values) {
  const { question, exceptional, reading, progress } = values;
  const looks = {};
  const goal = values.goal ?? (["extended", "race"].includes(question) ? 10 : 1);
  const who = question === "fight" ? fightAsked(values, looks) : rollsAsked(values, goal, looks);
  const [a, b] = who.sides;
  const only = (...questions) => ({ hidden: !questions.includes(question) });
  const counted = { rolls: "Successful rolls needed.", doors: "Doors to open." }[progress];
  const rewarded = progress === "doors" || who.sides.some(({ cut }) => cut);
  Object.assign(looks, {
    goal: {
      ...only("roll", "extended", "race"),
      value: goal,
      label: question === "race" ? `${a.label}’s goal` : undefined,
      note: question === "extended" ? counted : undefined,
    },
    "b.goal": { ...only("race"), value: b?.goal ?? goal, label: `${b?.label ?? "B"}’s goal` },
    rolls: {
      ...only("extended"),
      value: a.rolls ?? 1,
      note: values.rolls ? undefined : "Until set, one for each die.",
    },
    progress: only("extended"),
    exceptional: only("roll", rewarded && "extended"),
    first: only("fight"),
    reading: only("roll", "contest"),
  });
  return { asked: { question, goal, exceptional, reading, progress, ...who }, looks };
}
