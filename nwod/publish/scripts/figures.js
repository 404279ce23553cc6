// Brings each figure of a published page alive.
import { builder } from "../../article/scripts/builder.js";
import { calculator } from "../../article/scripts/calculator/calculator.js";
import { el } from "../../article/scripts/dom.js";
import { explorer } from "../../article/scripts/explorer.js";
import { throws } from "../../article/scripts/throws.js";
import { linkOf } from "./link.js";

const APPS = { builder, calculator, explorer, throws };

// An explorer's frames were all drawn in advance, and are unpacked when first asked for.
function framesIn(packed) {
  let unpacked;
  async function unpack() {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    return new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
    ).json();
  }
  return async (number) => {
    unpacked ??= unpack();
    const [parts, frames] = await unpacked;
    const [readout, axes, marks, tips] = frames[number].map((place) => parts[place]);
    return { readout, axes, marks, tips };
  };
}

export function startFigure(figure) {
  const script = figure.querySelector("script[data-app]");
  const root = figure.querySelector(".nwod-live");
  const data = JSON.parse(script.textContent);
  if (data.frames && !globalThis.DecompressionStream) {
    const words = "This browser is too old to move this figure, so it shows its default setting.";
    root.prepend(el("p", { class: "nwod-note nwod-error nwod-notice" }, words));
    return;
  }
  APPS[script.dataset.app](root, data, { link: linkOf(figure.id), frame: framesIn(data.frames) });
}
