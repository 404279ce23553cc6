// The published page around its figures: menus, the list of sections, the code switch, formulas.
import { el, watchScrolling } from "../parts/dom.js";
import { keyOf, pairsIn } from "../parts/values.js";
import { startFigures } from "./figures.js";

const CODE_KEY = "nwod-code";
// A formula shrinks this far to fit the column, and then it scrolls.
const SMALLEST_FORMULA = 0.66;
const all = (selector) => [...document.querySelectorAll(selector)];

function startMenus() {
  document.addEventListener("click", ({ target }) => {
    for (const menu of all(".menu[open]"))
      menu.open = menu.contains(target) && !target.closest("a");
  });
  document.addEventListener("focusin", ({ target }) => {
    for (const menu of all(".menu[open]")) menu.open = menu.contains(target);
  });
  document.addEventListener("keydown", ({ key }) => {
    for (const menu of key === "Escape" ? all(".menu[open]") : []) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  });
}

function markSectionInView() {
  const headings = all("main h2");
  function mark() {
    const atEnd = scrollY > 0 && innerHeight + scrollY >= document.body.scrollHeight - 2;
    const line = atEnd ? innerHeight : innerHeight / 3;
    const current = headings.findLastIndex((heading) => heading.getBoundingClientRect().top < line);
    for (const list of all(".contents ul, .sections ul")) {
      for (const [i, link] of [...list.querySelectorAll("a")].entries()) {
        if (i === current) link.setAttribute("aria-current", "location");
        else link.removeAttribute("aria-current");
      }
    }
  }
  addEventListener("scroll", mark, { passive: true });
  mark();
}

function startCodeSwitch() {
  const [box] = all(".code-switch input");
  const { classList } = document.documentElement;
  box.checked = !classList.contains("no-code");
  box.parentElement.hidden = false;
  box.addEventListener("change", () => {
    classList.toggle("no-code", !box.checked);
    try {
      localStorage.setItem(CODE_KEY, box.checked ? "shown" : "hidden");
    } catch {
      // Where storage is refused, the choice lasts for this page.
    }
  });
}

function unfoldWhatIsLinked() {
  const keys = pairsIn(location).map(([key]) => key);
  const set = all("figure.nwod").filter(({ id }) => keys.some((key) => keyOf(id, key)));
  // Read as a query's value, which forgives a stray "%".
  const anchor = new URLSearchParams(`id=${location.hash.slice(1).replaceAll("+", "%2B")}`).get(
    "id",
  );
  const target = document.getElementById(anchor);
  const unseen = target?.closest("details:not([open])");
  for (const fold of all("main details:not([open])"))
    fold.open = [target, ...set].some((part) => fold.contains(part));
  if (unseen) target.scrollIntoView();
}

// A page opened from disk may have neither of these, and needs neither.
function keepForOffline() {
  if (!location.protocol.startsWith("http")) return;
  document.head.append(el("link", { rel: "manifest", href: "nwod.webmanifest" }));
  document.head.append(el("link", { rel: "apple-touch-icon", href: "nwod-192.png" }));
  navigator.serviceWorker?.register("nwod-offline.js").catch(() => {});
}

function fitFormulas() {
  const formulas = all(".formula > math");
  for (const math of formulas) math.style.fontSize = "";
  const shares = formulas.map(
    (math) => math.parentElement.clientWidth / math.parentElement.scrollWidth,
  );
  for (const [i, math] of formulas.entries()) {
    if (shares[i] < 1) math.style.fontSize = `${Math.max(SMALLEST_FORMULA, shares[i] - 0.03)}em`;
  }
}

all(".nwod-scroll, .scrolls").forEach(watchScrolling);
startFigures();
unfoldWhatIsLinked();
addEventListener("hashchange", unfoldWhatIsLinked);
keepForOffline();
startMenus();
markSectionInView();
startCodeSwitch();
for (const print of all("button.print")) {
  print.hidden = false;
  print.addEventListener("click", () => window.print());
}
let columnWidth;
new ResizeObserver(([{ contentRect }]) => {
  if (contentRect.width !== columnWidth) requestAnimationFrame(fitFormulas);
  columnWidth = contentRect.width;
}).observe(all("main")[0]);
document.fonts.ready.then(fitFormulas);
document.fonts.addEventListener("loadingdone", fitFormulas);
new ResizeObserver(([{ target }]) => {
  const sticks = getComputedStyle(target).position === "sticky";
  document.documentElement.style.setProperty("--nwod-top", `${sticks ? target.offsetHeight : 0}px`);
}).observe(all("header")[0]);
