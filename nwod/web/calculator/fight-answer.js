// What a Storyteller wants to know of a fight.
import { strong } from "../parts/dom.js";
import { decimal, percent } from "../parts/numbers.js";
import { blowOf, fightOf } from "./fight.js";
import { between, mean, sum } from "./odds.js";
import { against, bold, isHairBelow, overTime, summaryOf, upTo1000 } from "./report.js";

function fightersOf(party) {
  return party.flatMap((kind) =>
    Array.from({ length: kind.count }, (_, i) => ({
      ...kind,
      label: kind.count > 1 ? `${kind.label} (${i + 1} of ${kind.count})` : kind.label,
    })),
  );
}

function firstBlow(attacker, target, edition) {
  const blow = blowOf(attacker, attacker.health, target, 0, edition);
  const justBelow = edition === 2 && attacker.weapon > target.armor && isHairBelow(blow);
  const [hits, damage] = [percent(between(blow, 1)), decimal(mean(blow), 2, justBelow)];
  return `${attacker.label}’s first blow hurts ${hits} of the time, and averages ${damage} damage.`;
}

export function fightAnswer({ parties, edition, first }) {
  const [a, b] = parties.map(fightersOf);
  const [ours, theirs] = [a, b].map((side, i) =>
    side.length > 1 ? `Side ${"AB"[i]}` : side[0].label,
  );
  const inText = a.length > 1 ? "side A" : ours;
  const { ends, overBy, canStart } = fightOf([a, b], edition, first);
  const boxes = a.map(({ health }) => health);
  // A fighter is up while the side has more boxes than all those behind them.
  const isUp = ({ left }, k) => {
    const behind = sum(boxes, k + 1);
    return [sum(left, behind + 1), sum(left, 0, behind + 1)];
  };
  const stalls = ends.some(({ stalemate }) => stalemate);
  const columns = ends.map((end) => {
    const outcomes = [end.win, end.lose, end.stalemate];
    return [
      [`${ours} wins`, against(outcomes, 0)],
      [`${theirs} wins`, against(outcomes, 1)],
      ...(stalls ? [["Stalemate", against(outcomes, 2)]] : []),
      ["Turns, on average", upTo1000(end.meanTurns)],
      [`Health left to ${inText}`, decimal(mean(end.left))],
      ...(a.length > 1 ? a.map(({ label }, k) => [`${label} is still up`, isUp(end, k)]) : []),
    ];
  });
  const orders = first === "a" ? ["first", "second"] : ["second", "first"];
  const [now, otherwise] = columns.map(
    (column, i) => `${bold(column[0][1])} striking ${orders[i]}`,
  );
  const down = `${a.length > 1 ? "someone on side A" : ours} goes down ${bold(isUp(ends[0], 0).reverse())}`;
  const left = `${strong(decimal(mean(ends[0].left)))} of ${sum(boxes)} Health`;
  const series = [{ name: "The fight is over", chances: overBy, colour: "A", mark: "line" }];
  const isDuel = a.length + b.length === 2;
  return {
    sentence: `${ours} wins ${now}, and ${otherwise}.`,
    lead: [
      `Striking ${orders[0]}, ${down} of the time, and on average ${inText} ends with ${left}, ` +
        "counting a loss as none.",
      ...(stalls ? ["It can end in a stalemate, where armor soaks every blow on both sides."] : []),
    ],
    summary: summaryOf(
      orders.map((order) => `${ours} ${order}`),
      columns,
    ),
    remarks: [
      ...(isDuel ? [firstBlow(a[0], b[0], edition), firstBlow(b[0], a[0], edition)] : []),
      `This assumes plain attacks to the end, by the ${edition === 1 ? "first" : "second"} edition, ` +
        "with no Willpower, dodging or flight. A fighter loses a die with two boxes left, and two " +
        "with one.",
      ...(isDuel
        ? []
        : [
            "A whole side acts at once, and all attack the first listed foe still up. Each attack " +
              "but a gun’s wears that foe’s Defense down by 1 for the turn. Rolled Initiative " +
              "tends to fall between the two orders.",
          ]),
    ],
    ...overTime("Turn", series),
    isRefused: !canStart,
  };
}
