// Fights, as in nwod/actions/fight.py: a side's state is the boxes that it has lost.
import book from "../../rules.json" with { type: "json" };
import { poolOf, remembered, successesOf, sum, times } from "./odds.js";
import { outcomeOf, overByTurn, within, zeros } from "./race.js";

// The table of turns ends when this little is left to happen, or when it would take too long.
const NOT_WORTH_A_TURN = 0.004_999;
const [MOST_TURNS, MOST_STATES] = [1000, 400_000];

const NO_STEP = [1];

const penaltyAt = (left) => book.wound_penalty_by_boxes_left[left] ?? 0;

const damageOf = remembered(([rules, arms, least]) => {
  const successes = successesOf(poolOf(rules));
  const dealt = new Float64Array(successes.length + Math.max(0, arms));
  for (const [x, chance] of successes.entries()) dealt[x && Math.max(least, x + arms)] += chance;
  return dealt;
}, 400);

// The chance of each damage from one attack, on a Defense that has already met `met` others.
export function blowOf(attacker, left, target, met, edition) {
  const arms = attacker.weapon - target.armor;
  const defense = attacker.attack === "gun" ? 0 : Math.max(0, target.defense - met);
  const dice = attacker.dice - defense - penaltyAt(left) + (edition === 1 ? arms : 0);
  const rules = { dice: Math.max(0, dice), again: attacker.again, rote: attacker.rote, edition };
  return damageOf([rules, edition === 1 ? 0 : arms, attacker.attack === "unarmed" ? 0 : 1]);
}

// For each number of boxes lost: who is in front, and the boxes left to them.
function trackOf(side) {
  return side.flatMap(({ health }, k) => Array.from({ length: health }, (_, i) => [k, health - i]));
}

// A side's whole turn of attacks, as one step along the foes' track.
function runnerOf(side, foes, edition) {
  const [ours, theirs] = [trackOf(side), trackOf(foes)];
  const [blows, volleys] = [new Map(), new Map()];
  function volley(k, boxes, lost, met) {
    if (k === side.length || lost === theirs.length) return NO_STEP;
    const attack = (k * side.length + met) * 3 + penaltyAt(boxes);
    const known = volleys.get(attack * theirs.length + lost);
    if (known) return known;
    const [foe, left] = theirs[lost];
    const aim = attack * foes.length + foe;
    if (!blows.has(aim))
      blows.set(aim, within(blowOf(side[k], boxes, foes[foe], met, edition), foes[foe].health));
    const harms = within(blows.get(aim), left);
    const taken = zeros(theirs.length - lost + 1);
    for (let harm = 0; harm <= left; harm++) {
      const worn = harm < left ? met + (side[k].attack !== "gun") : 0;
      const rest = volley(k + 1, side[k + 1]?.health, lost + harm, worn);
      for (let d = 0; d < rest.length; d++) taken[harm + d] += times(harms[harm], rest[d]);
    }
    volleys.set(attack * theirs.length + lost, taken);
    return taken;
  }
  const steps = ours.map(([k, boxes]) => theirs.map((_, lost) => volley(k, boxes, lost, 0)));
  return { length: theirs.length, steps: (own, lost) => steps[own][lost] };
}

// How it ends for side A: `left[n]` is the chance that A has n boxes at the end.
function endOf([onB, onA], aFirst) {
  const { endings, meanTurns } = aFirst ? outcomeOf(onB, onA) : outcomeOf(onA, onB);
  const end = { win: 0, stalemate: 0, left: new Float64Array(onA.length + 1), meanTurns };
  for (let a = 0; a <= onA.length; a++) {
    for (let b = 0; b <= onB.length; b++) {
      const chance = aFirst ? endings[a][b] : endings[b][a];
      end.left[onA.length - a] += chance;
      if (a < onA.length) end[b < onB.length ? "stalemate" : "win"] += chance;
    }
  }
  return { ...end, lose: end.left[0] };
}

// The end with `first` striking first and with the other side, and the turns of the former.
export function fightOf([a, b], edition, first) {
  const runners = [runnerOf(a, b, edition), runnerOf(b, a, edition)];
  const ends = [first === "a", first !== "a"].map((aFirst) => endOf(runners, aFirst));
  const most = Math.min(MOST_TURNS, MOST_STATES / runners[0].length / runners[1].length);
  const inOrder = first === "a" ? runners : [...runners].reverse();
  const overBy = overByTurn(...inOrder, NOT_WORTH_A_TURN + ends[0].stalemate, most);
  return { ends, overBy, canStart: runners.some((runner) => sum(runner.steps(0, 0), 1)) };
}
