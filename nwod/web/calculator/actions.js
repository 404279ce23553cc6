// Contests, extended actions and fights, under the same two rules as odds.js.
import book from "../../rules.json" with { type: "json" };
import { mean, poolOf, runningTotals, successesOf, sum, TINY, times } from "./odds.js";

export function contestOf(ours, theirs) {
  const { below, above } = runningTotals(theirs, ours.length);
  const result = { win: 0, tie: 0, lose: 0 };
  for (const [x, chance] of ours.entries()) {
    result.win += times(chance, below[x]);
    result.tie += times(chance, theirs[x] ?? 0);
    result.lose += times(chance, above[x + 1]);
  }
  return result;
}

// The chance that the highest result is shared, among three.
export function sharedLead(a, b, c) {
  const length = Math.max(a.length, b.length, c.length);
  const [underA, underB, underC] = [a, b, c].map((roll) => runningTotals(roll, length).below);
  let shared = 0;
  for (let x = 0; x < length; x++) {
    const [p, q, r] = [a[x] ?? 0, b[x] ?? 0, c[x] ?? 0];
    shared +=
      times(times(p, q), r + underC[x]) + times(r, times(p, underB[x]) + times(q, underA[x]));
  }
  return shared;
}

export function marginOf(ours, theirs) {
  const { win, tie, lose } = contestOf(ours, theirs);
  const chances = new Float64Array(ours.length);
  chances[0] = tie + lose;
  if (!win) return chances;
  const endless = theirs.at(-1) > 0;
  const lowest = theirs.findIndex((chance) => chance > 0);
  const shows = (chance) => chance >= 1e-17;
  const [first, last] = [ours.findIndex(shows), ours.findLastIndex(shows)];
  for (let y = lowest; y < theirs.length; y++) {
    const weight = theirs[y];
    if (weight && (!endless || y === lowest)) {
      for (let x = y + 1; x < ours.length; x++) chances[x - y] += times(ours[x], weight);
    } else if (shows(weight)) {
      for (let x = Math.max(y + 1, first); x <= last; x++) chances[x - y] += ours[x] * weight;
    }
  }
  // The results left out cannot show in a number, but they make every smaller margin possible.
  for (let x = chances.findLastIndex((chance) => chance > 0); endless && x > 0; x--)
    chances[x] ||= TINY;
  if (ours.at(-1)) chances.fill(TINY, ours.length - lowest);
  return chances;
}

// The chance of having reached the goal after each of 1 to `rolls` rolls.
export function extendedOf(roll, goal, rolls, stopOnFailure) {
  const { above } = runningTotals(roll.chances, goal);
  const ending = roll.dramatic + (stopOnFailure ? roll.chances[0] : 0);
  let [done, lost, going] = [0, 0, Float64Array.from({ length: goal }, (_, x) => +!x)];
  return Array.from({ length: rolls }, () => {
    const next = new Float64Array(goal);
    for (const [total, chance] of going.entries()) {
      done += times(chance, above[goal - total]);
      lost += times(chance, ending);
      for (let x = stopOnFailure ? 1 : 0; total + x < goal; x++) {
        next[total + x] += times(chance, roll.chances[x]);
      }
    }
    going = next;
    return [done, lost + sum(going)];
  });
}

export function meanRolls({ chances }, goal) {
  const [means, any] = [[0], sum(chances, 1)];
  for (let missing = 1; missing <= goal; missing++) {
    let later = 0;
    for (let x = 1; x < missing; x++) later += times(chances[x], means[missing - x]);
    means.push((1 + later) / any);
  }
  return means[goal];
}

// The chance of each damage from one attack.
function blowOf(attacker, target, penalty, edition) {
  const arms = attacker.weapon - target.armor;
  const dice = attacker.dice - target.defense - penalty + (edition === 1 ? arms : 0);
  const successes = successesOf(
    poolOf({ dice, again: attacker.again, rote: attacker.rote, edition }),
  );
  if (edition === 1) return successes;
  const dealt = new Float64Array(successes.length + attacker.weapon);
  for (const [x, chance] of successes.entries()) dealt[x && Math.max(1, x + arms)] += chance;
  return dealt;
}

function sideOf(attacker, target, edition) {
  const blows = [0, 1, 2].map((penalty) => {
    const chances = blowOf(attacker, target, penalty, edition);
    return { chances, above: runningTotals(chances, target.health).above };
  });
  const withBoxesLeft = (left) => blows[book.wound_penalty_by_boxes_left[left] ?? 0];
  const { chances } = withBoxesLeft(attacker.health);
  // A miss loses the weapon's bonus too, which can leave the mean a hair under a round number.
  const justBelow = edition === 2 && attacker.weapon > target.armor && chances[0] < 1e-10;
  return { withBoxesLeft, firstBlow: { chances, mean: mean(chances), justBelow } };
}

// standing[striker's boxes][target's boxes] after one attack, turned round for the reply.
function strike(standing, side) {
  const after = standing[0].map(() => Array(standing.length).fill(0));
  let down = 0;
  for (let own = 1; own < standing.length; own++) {
    const { chances, above } = side.withBoxesLeft(own);
    for (let left = 1; left < after.length; left++) {
      const chance = standing[own][left];
      if (!chance) continue;
      down += times(chance, above[left]);
      for (let dealt = 0; dealt < left; dealt++)
        after[left - dealt][own] += times(chance, chances[dealt]);
    }
  }
  return { after, down };
}

// Turn by turn until nothing that could show is left. Even chance dice get there in 900 turns.
export function fightOf(a, b, edition) {
  const sides = [sideOf(a, b, edition), sideOf(b, a, edition)];
  let standing = Array.from({ length: a.health + 1 }, () => Array(b.health + 1).fill(0));
  standing[a.health][b.health] = 1;
  const [wins, overBy] = [[0, 0], []];
  let meanTurns = 0;
  for (let going = 1; going > 1e-16; ) {
    meanTurns += going;
    for (const [i, side] of sides.entries()) {
      const { after, down } = strike(standing, side);
      standing = after;
      wins[i] += down;
    }
    going = sum(standing.map((row) => sum(row)));
    overBy.push([wins[0] + wins[1], going]);
  }
  // Either side can always win in the end, since any attack may miss and any may hit.
  const [win, lose] = wins.map((chance) => chance || Number.MIN_VALUE);
  return { win, lose, meanTurns, overBy, firstBlows: sides.map((side) => side.firstBlow) };
}
