// A chart that Python draws. No odds are worked out here.
import { el, showValues } from "./dom.js";
import { makeForm } from "./form.js";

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

// Each tip is [left, top, right, bottom, text], in thousandths of the picture.
function nearestTip(tips, x, y) {
  const outside = (at, low, high) => Math.max(low - at, at - high, 0);
  // A short bar is picked from anywhere above it.
  const distance = ([left, top, right, bottom]) =>
    outside(1000 * x, left, right) + outside(1000 * y, top, bottom) / 5;
  const best = tips.reduce((a, b) => (distance(b) < distance(a) ? b : a), tips[0]);
  return best && { x: (best[0] + best[2]) / 2000, y: best[1] / 1000, text: best[4] };
}

// `host.frame(number)` gives a promise of {readout, axes, marks, tips}, or of {readout} on failure.
export function explorer(root, { controls, tips }, host) {
  const readout = root.querySelector(".nwod-readout");
  const [axes, marks] = root.querySelector("svg").children;
  let shown = { tips };
  let wanted;
  const hideTip = showValues(root.querySelector(".nwod-picture"), (x, y) =>
    nearestTip(shown.tips, x, y),
  );
  if (!Object.keys(controls).length) return;

  // One request at a time, so that a fast drag skips settings instead of queueing them.
  async function catchUp() {
    root.setAttribute("aria-busy", "true");
    for (let number; number !== wanted; ) {
      number = wanted;
      const frame = { axes: "", marks: "", tips: [], ...(await host.frame(number)) };
      readout.innerHTML = frame.readout;
      if (frame.axes !== shown.axes) axes.innerHTML = frame.axes;
      marks.innerHTML = frame.marks;
      shown = frame;
      hideTip();
    }
    root.removeAttribute("aria-busy");
  }

  const form = makeForm(host.link, controls, (values) => {
    wanted = settingNumber(controls, values);
    if (!root.hasAttribute("aria-busy")) catchUp();
  });
  const fields = Object.keys(controls).map(form.field);
  const box = el(
    "div",
    { class: "nwod-controls", role: "group", "aria-label": "Settings" },
    fields,
  );
  root.querySelector(".nwod-settings").replaceWith(form.notice, box);
  root.append(form.toolbar());
  form.start();
}
