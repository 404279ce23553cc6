// A chart of chances that fits its data. Labels are ordinary text, so they follow the reader's size.
import { el, showValues } from "./dom.js";
import { percent, range } from "./numbers.js";

function roundStep(span, most) {
  const power = 10 ** Math.floor(Math.log10(span / most));
  return [1, 2, 5, 10].map((step) => step * power).find((step) => span / step <= most + 1e-9);
}

function barsPath(heights, place, count, top) {
  const width = 0.84 / count;
  const bar = (height, x) => `M${x + 0.08 + place * width} 1v${-height / top}h${width}V1z`;
  return heights.map(bar).join("");
}

function linePath(heights, top) {
  return `M${heights.map((height, x) => `${x + 0.5} ${1 - height / top}`).join("L")}`;
}

// The returned `draw` takes {title, labels, series, keys}. A series is {name, chances, colour, mark},
// where the mark is "bars", "line" or "dashes". Bars may have `looks`, a colour each, which `keys` name.
export function makePlot() {
  const [legend, layers, axis] = ["legend", "layers", "x"].map((n) =>
    el("div", { class: `nwod-${n}` }),
  );
  const area = el("div", { class: "nwod-area" }, layers);
  const element = el("div", { class: "nwod-plot", role: "img" }, legend, area, axis);
  let valueAt = () => null;
  const hideTip = showValues(area, (x) => valueAt(x));

  function draw({ title, labels, series, keys, description }) {
    const highest = Math.max(0.01, ...series.flatMap(({ chances }) => chances.map(([yes]) => yes)));
    const step = Math.max(0.01, roundStep(highest, 5));
    const top = step * Math.ceil(highest / step - 1e-9);
    const bars = series.filter(({ mark }) => mark === "bars");
    const paths = series.flatMap((one) => {
      const heights = one.chances.map(([yes]) => yes);
      const path = (d, look) => el("path", { class: `nwod-${one.mark} nwod-${look}`, d });
      if (one.mark !== "bars") return path(linePath(heights, top), one.colour);
      const looks = one.looks ?? heights.map(() => one.colour);
      return [...new Set(looks)].map((look) => {
        const part = heights.map((height, x) => (looks[x] === look ? height : 0));
        return path(barsPath(part, bars.indexOf(one), bars.length, top), look);
      });
    });
    const grid = range(0, Math.round(top / step)).map((i) =>
      el("span", { style: `bottom: ${(100 * i * step) / top}%` }, `${Math.round(100 * i * step)}%`),
    );
    const viewBox = `0 0 ${labels.length} 1`;
    layers.replaceChildren(...grid, el("svg", { viewBox, preserveAspectRatio: "none" }, paths));

    const every = Math.max(1, roundStep(labels.length, labels.at(-1).length > 10 ? 5 : 9));
    const ticks = labels.flatMap((label, x) => {
      const left = (100 * (x + 0.5)) / labels.length;
      const short = label
        .replace(/^(.*) or less/, "≤$1")
        .replace(/^([+−].*) or more/, "≥$1")
        .replace(" or more", "+")
        .replace(/^0 to (\d+)/, "≤$1")
        .split(" ")[0];
      const round =
        (labels[1]?.includes(" to ") ? x : Number.parseInt(short.replace("−", ""), 10)) % every ===
        0;
      return round || every === 1 ? el("span", { style: `left: ${left}%` }, short) : [];
    });
    axis.replaceChildren(...ticks, el("p", {}, title));
    const key = ({ name, colour, mark }) =>
      el("span", { class: `nwod-${mark} nwod-${colour}` }, name);
    const named = Object.entries(keys ?? {}).map(([colour, name]) => ({
      name,
      colour,
      mark: "bars",
    }));
    legend.replaceChildren(...(series.length > 1 || !bars.length ? series : named).map(key));
    element.setAttribute("aria-label", `Chart. ${description}`);

    valueAt = (across) => {
      const x = Math.min(labels.length - 1, Math.max(0, Math.floor(across * labels.length)));
      const values = series.map(({ name, chances }) => `${name}: ${percent(chances[x])}`);
      const y = 1 - Math.max(...series.map(({ chances }) => chances[x][0])) / top;
      return {
        x: (x + 0.5) / labels.length,
        y,
        text: [`${title}: ${labels[x]}`, ...values].join("\n"),
      };
    };
    hideTip();
  }
  return { element, draw };
}
