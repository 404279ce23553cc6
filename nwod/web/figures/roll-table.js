// The attribute table's arithmetic, in whole numbers, as in nwod/table.py.
import { strong } from "../parts/dom.js";
import { decimal, percent, points, range } from "../parts/numbers.js";

const gcd = (a, b) => (b ? gcd(b, a % b) : a);

export function rollTable({
  die,
  band,
  low,
  high,
  against_low: left,
  against_high: right,
  rounding,
}) {
  const span = ((high - low) * (right - left)) / gcd(high - low, right - left);
  const [down, across] = [high - low, right - left].map(
    (own) => ((die - 1 - 2 * band) * span) / own,
  );
  const nudge = { floor: 0, "half-down": span - 1, nearest: span, ceil: 2 * span - 1 }[rounding];
  const [offset, divisor] = [(die + 2) * span + nudge + low * down - left * across, 2 * span];
  const cells = range(low, high).map((p) =>
    new Int32Array(right - left + 1).map(
      (_, x) => (offset + (left + x) * across - p * down) / divisor,
    ),
  );
  const isSquare = low === left && high === right;
  return { die, band, low, high, left, right, offset, down, across, divisor, cells, isSquare };
}

export function chanceOf({ die }, needed) {
  return [(die - needed + 1) / die, (needed - 1) / die];
}

const repeats = (line) => line.some((needed, i) => needed === line[i - 1]);

export function brokenPromises({ die, band, cells, down, across, divisor }) {
  const [broken, hardest] = [[], cells[0].at(-1)];
  if (die % 2) {
    broken.push(
      `${strong("Odd die:")} its faces do not split in half, so an even match is not 50%.`,
    );
  }
  if (
    Math.min(down, across) < divisor &&
    (cells.some(repeats) || cells[0].some((_, x) => repeats(cells.map((row) => row[x]))))
  ) {
    const span = Math.max(cells.length, cells[0].length) - 1;
    broken.push(
      `${strong("Repeated values:")} some points of attribute change nothing. ` +
        `The smallest even die for this range is a d${2 * (span + band) + 2}.`,
    );
  }
  if (hardest > die - band) {
    broken.push(
      `${strong("A corner on the critical:")} the hardest cell needs a ${hardest}. ` +
        "Round halves down to avoid it.",
    );
  }
  return broken;
}

export function tableFigures(table) {
  const { die, cells } = table;
  const count = cells.length * cells[0].length;
  const needs = cells.reduce((all, row) => row.reduce((total, needed) => total + needed, all), 0);
  return {
    Step: decimal(table.down / table.divisor),
    Corners: `${cells.at(-1)[0]} and ${cells[0].at(-1)}`,
    "Even match": percent(chanceOf(table, cells[0][0])),
    "Tilt to success": points(((die + 2) * count - 2 * needs) / (2 * die * count), 2),
  };
}
