// Brings each figure of a published page alive.
import { APPS } from "../figures/index.js";
import { el } from "../parts/dom.js";
import { linkOf } from "./link.js";

// An explorer's frames were all drawn in advance, and are unpacked when first asked for.
function framesIn(packed) {
  let unpacked;
  async function unpack() {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const [steps, ...parts] = await new Response(text).json();
    const frames = [];
    for (const step of steps) frames.push(step.map((by, i) => by + (frames.at(-1)?.[i] ?? 0)));
    return [frames, ...parts];
  }
  return async (number) => {
    unpacked ??= unpack();
    const [frames, readouts, pictures, tips] = await unpacked;
    const [readout, ...layers] = frames[number];
    return [readouts[readout], layers.map((layer) => [pictures[layer], tips[layer]])];
  };
}

function startFigure(figure, script, names) {
  const root = figure.querySelector(".nwod-live");
  const data = JSON.parse(script.textContent);
  if (data.frames && !globalThis.DecompressionStream) {
    const words = "This browser is too old to move this figure, so it shows its default setting.";
    root.prepend(el("p", { class: "nwod-note nwod-error nwod-notice" }, words));
    return;
  }
  const link = linkOf(figure.id, names);
  APPS[script.dataset.app](root, data, { link, frame: framesIn(data.frames) });
}

export function startFigures() {
  const scripts = [...document.querySelectorAll("figure.nwod > script[data-app]")];
  const names = scripts.map((script) => script.parentElement.id);
  for (const script of scripts) startFigure(script.parentElement, script, names);
}
