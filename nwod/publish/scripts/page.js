// The published page around its figures.
import { watchScrolling } from "../../article/scripts/dom.js";
import { startFigure } from "./figures.js";

document.querySelectorAll(".nwod-scroll").forEach(watchScrolling);
document.querySelectorAll("figure:has(script[data-app])").forEach(startFigure);
