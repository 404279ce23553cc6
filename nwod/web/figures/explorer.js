// A chart that Python draws. No odds are worked out here.
import { el, resize, showValues } from "../parts/dom.js";
import { makeForm } from "../parts/form.js";

// Python runs through the settings with the last control changing fastest.
function settingNumber(controls, values) {
  let number = 0;
  for (const [key, spec] of Object.entries(controls)) {
    if (spec.kind === "number")
      number = number * (spec.high - spec.low + 1) + values[key] - spec.low;
    else if (spec.kind === "toggle") number = number * 2 + values[key];
    else number = number * spec.options.length + spec.options.findIndex(([v]) => v === values[key]);
  }
  return number;
}

// A tip is a mark's box, how far beyond it the mark answers, and its text: see charts/tips.py.
export function tipAt(tips, x, y) {
  const outside = (at, low, high) => Math.max(low - 1000 * at, 1000 * at - high, 0);
  let [found, nearest] = [undefined, Number.POSITIVE_INFINITY];
  for (const [left, top, right, bottom, reachAcross, reachDown, text] of tips) {
    const [across, down] = [outside(x, left, right), outside(y, top, bottom)];
    const distance = Math.hypot(across, down);
    if (across > reachAcross || down > reachDown || distance > nearest) continue;
    [found, nearest] = [{ x: (left + right) / 2000, y: top / 1000, text }, distance];
  }
  return found;
}

// `host.frame(number)` gives a promise of [readout, layers], and a layer is [picture, tips].
export function explorer(root, { controls, tips }, host) {
  const readout = root.querySelector(".nwod-readout");
  const chart = root.querySelector(".nwod-chart");
  const defaults = Object.entries(controls).map(([key, spec]) => [key, spec.default]);
  let shown = settingNumber(controls, Object.fromEntries(defaults));
  let wanted = shown;
  let layers = [[null, tips]];
  const allTips = () => layers.flatMap(([, tips]) => tips);
  const hideTip = showValues(chart.parentElement, (x, y) => tipAt(allTips(), x, y));
  if (!defaults.length) return;

  // One request at a time, so that a fast drag skips settings instead of queueing them.
  async function catchUp() {
    root.setAttribute("aria-busy", "true");
    while (shown !== wanted) {
      shown = wanted;
      const [words, drawn] = await host.frame(shown);
      readout.innerHTML = words;
      resize(chart, drawn.length, () => el("g"));
      for (const [i, [picture]] of drawn.entries()) {
        if (picture !== layers[i]?.[0]) chart.children[i].innerHTML = picture;
      }
      layers = drawn;
      hideTip();
    }
    root.removeAttribute("aria-busy");
  }

  const form = makeForm(host.link, controls, (values) => {
    wanted = settingNumber(controls, values);
    if (!root.hasAttribute("aria-busy")) catchUp();
  });
  const fields = Object.keys(controls).map((key) => form.field(key));
  const box = el(
    "div",
    { class: "nwod-controls", role: "group", "aria-label": "Settings" },
    fields,
  );
  root.querySelector(".nwod-settings").replaceWith(form.notice, box);
  root.append(form.toolbar());
  form.start();
}
