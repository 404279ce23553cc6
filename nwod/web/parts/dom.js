// Building elements. Text only ever goes in as text.

const SVG_TAGS = new Set(["svg", "g", "path"]);

export function el(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat());
  return element;
}

export function button(text, click, attributes = {}) {
  return el("button", { type: "button", click, ...attributes }, text);
}

// No name can hold a control character, so this marks bold without reading anything into one.
const BOLD = "\u0001";
export const strong = (text) => BOLD + text + BOLD;

// A paragraph, with `strong` where it matters.
export function sentence(text) {
  const parts = text.split(BOLD).map((part, i) => (i % 2 ? el("strong", {}, part) : part));
  return el("p", {}, parts);
}

export function resize(parent, length, make) {
  while (parent.children.length > length) parent.lastElementChild.remove();
  while (parent.children.length < length) parent.append(make());
}

// A table in a box that scrolls. `show(rows)` takes text, with headings in the first row and
// column. It keeps the cells that are there, which is much quicker than making them anew.
export function makeTable(label) {
  const [head, body] = [el("tr"), el("tbody")];
  const table = el("table", { "aria-label": label }, el("thead", {}, head), body);
  const box = el("div", { class: "nwod-scroll", role: "group", "aria-label": label }, table);
  function fill(row, texts, makeCell) {
    resize(row, texts.length, makeCell);
    for (const [x, text] of texts.entries()) {
      const words = row.children[x].firstChild;
      if (words.data !== text) words.data = text;
    }
  }
  function show([header, ...rows]) {
    const corner = header[0] ? "th" : "td";
    if (head.firstChild?.localName !== corner) head.replaceChildren(el(corner, {}, ""));
    fill(head, header, () => el("th", { scope: "col" }, ""));
    resize(body, rows.length, () => el("tr", {}, el("th", { scope: "row" }, "")));
    for (const [y, texts] of rows.entries()) fill(body.children[y], texts, () => el("td", {}, ""));
  }
  return { element: watchScrolling(box), table, show };
}

// A box takes a stop of the Tab key only while it has something to scroll.
export function watchScrolling(box) {
  const watcher = new ResizeObserver(() => {
    const sideways = box.scrollWidth > box.clientWidth + 1;
    box.tabIndex = sideways ? 0 : -1;
    // A frame later, since this can change the very size that is being watched.
    requestAnimationFrame(() => box.classList.toggle("nwod-fits", !sideways));
  });
  for (const element of [box, ...box.children]) watcher.observe(element);
  return box;
}

// `find(x, y)` takes a place in `area`, each from 0 to 1, and gives {x, y, text} or nothing.
export function showValues(area, find) {
  const tip = el("div", { class: "nwod-tip", hidden: true });
  const hide = () => {
    tip.hidden = true;
  };
  function point(event) {
    const box = area.getBoundingClientRect();
    const found = find((event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height);
    if (!found) return hide();
    tip.hidden = false;
    tip.textContent = found.text;
    // Sliding by its own place keeps the tip inside the area at both edges.
    const [left, top] = [100 * found.x, 100 * found.y];
    tip.style.cssText = `left: ${left}%; top: ${top}%; translate: -${left}% -115%`;
  }
  area.addEventListener("pointermove", point);
  area.addEventListener("pointerdown", point);
  // A finger leaves as soon as it lifts, and its value should stay.
  area.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
  area.addEventListener("pointercancel", hide);
  area.append(tip);
  return hide;
}
