// Building elements. Text only ever goes in as text.

const SVG_TAGS = new Set(["svg", "path", "text"]);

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

// A paragraph, with **bold** where it matters.
export function sentence(text) {
  return el(
    "p",
    {},
    text.split("**").map((part, i) => (i % 2 ? el("strong", {}, part) : part)),
  );
}

// The first row and the first column are headings.
export function tableOf([header, ...rows], caption) {
  const heading = (text, scope) => (text ? el("th", { scope }, text) : el("td"));
  const line = ([first, ...rest]) =>
    el(
      "tr",
      {},
      heading(first, "row"),
      rest.map((text) => el("td", {}, text)),
    );
  return el(
    "table",
    { "aria-label": caption },
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        header.map((text) => heading(text, "col")),
      ),
    ),
    el("tbody", {}, rows.map(line)),
  );
}

// A box takes a stop of the Tab key only while it has something to scroll.
export function watchScrolling(box) {
  const watcher = new ResizeObserver(() => {
    const sideways = box.scrollWidth > box.clientWidth + 1;
    box.tabIndex = sideways ? 0 : -1;
    // A frame later, since this can change the very size that is being watched.
    requestAnimationFrame(() => box.classList.toggle("nwod-fits", !sideways));
  });
  const watch = () => {
    watcher.disconnect();
    for (const element of [box, ...box.children]) watcher.observe(element);
  };
  new MutationObserver(watch).observe(box, { childList: true });
  watch();
  return box;
}

export function scrollBox(label) {
  return watchScrolling(el("div", { class: "nwod-scroll", role: "group", "aria-label": label }));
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
