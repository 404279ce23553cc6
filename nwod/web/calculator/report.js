// The parts that answers share. A cell of a summary or a table is either text or a chance.
import { strong } from "../parts/dom.js";
import { decimal, percent } from "../parts/numbers.js";
import { sum } from "./odds.js";

const MANY = 1000;

export const bold = (chance) => strong(percent(chance));
export const upTo1000 = (mean) => (mean < MANY + 1e-6 ? decimal(mean) : `over ${MANY}`);

// A failure loses a bonus too, which can leave a mean a hair under a round number.
export const isHairBelow = ([failure]) => 0 < failure && failure < 1e-10;

export function eachSide(sides, chances) {
  return chances.map((chance, i) => `${sides[i].label}\u00a0${bold(chance)}`).join(", ");
}

// One of several outcomes that leave no other, against all the rest.
export function against(outcomes, i) {
  return [outcomes[i], sum(outcomes.filter((_, other) => other !== i))];
}

// Each column is a list of [label, cell].
export function summaryOf(titles, columns) {
  const row = ([label], i) => [label, ...columns.map((column) => column[i][1])];
  return [["", ...titles], ...columns[0].map(row)];
}

export function overTime(title, series) {
  const labels = series[0].chances.map((_, i) => String(i + 1));
  const rows = labels.map((label, row) => [label, ...series.map(({ chances }) => chances[row])]);
  // A line needs two points.
  const drawn = labels.length > 1 ? series : series.map((one) => ({ ...one, mark: "bars" }));
  return {
    plot: { title, labels, series: drawn },
    table: [[title, ...series.map(({ name }) => name)], ...rows],
  };
}
