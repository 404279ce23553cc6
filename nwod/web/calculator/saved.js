// The list of saved rolls and fighters.
import { button, el } from "../parts/dom.js";
import { download } from "../parts/exports.js";
import { counted } from "../parts/numbers.js";
import { isSame, itemOf, itemsIn, makeStore, merged, textOf, valuesOf } from "./store.js";

// `use(kind, values, side)` puts an item into the question, and throws a RangeError to refuse.
export function makeSaved(use) {
  const [summary, list] = [el("summary"), el("ul")];
  const status = el("p", { class: "nwod-note", role: "status" });
  const trouble = el("p", { class: "nwod-note nwod-error", role: "status" });
  const store = makeStore(draw);

  function remove(item) {
    store.change((items) => items.filter((other) => !isSame(other, item)));
    const undo = button("Undo", () => {
      store.change((items) => merged(items, [item]));
      status.textContent = "";
    });
    status.replaceChildren(`Deleted ${item.name}. `, undo);
    undo.focus();
  }

  function row(item) {
    const verb = item.kind === "fighter" ? "Add to" : "Use as";
    const take = (letter, side) => {
      function click() {
        try {
          status.textContent = use(item.kind, valuesOf(item), side);
        } catch (error) {
          if (!(error instanceof RangeError)) throw error;
          status.textContent = `${item.name} ${error.message}.`;
        }
      }
      return button(`${verb} ${letter}`, click, {
        "aria-label": `${verb} ${letter}: ${item.name}`,
      });
    };
    const deletion = button("Delete", () => remove(item), { "aria-label": `Delete ${item.name}` });
    const title = el("span", {}, el("b", {}, item.name), ` (${item.kind})`);
    return el("li", { class: "nwod-toolbar" }, title, ["A", "B"].map(take), deletion);
  }

  function draw() {
    summary.textContent = `Saved rolls and fighters (${store.items.length})`;
    const help = "Give a fighter a name and press Save. A roll’s name is under More rules.";
    list.replaceChildren(...(store.items.length ? store.items.map(row) : [el("li", {}, help)]));
    trouble.textContent = store.trouble;
    exporting.hidden = !store.items.length;
  }

  async function load() {
    const [file] = chooser.files;
    try {
      const found = itemsIn(
        new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()),
      );
      store.change((items) => merged(items, found));
      status.textContent = `Loaded ${counted(found.length, "item")} from ${file.name}.`;
    } catch (error) {
      const cause = error instanceof RangeError ? error.message : "is not JSON in UTF-8";
      status.textContent = `${file.name} ${cause}. Nothing has changed: choose an exported file.`;
    }
    chooser.value = "";
  }

  // Gives what to show beside the Save button.
  function save(kind, values) {
    if (!values.name) return ["Give it a name first."];
    const item = itemOf(kind, values);
    const put = (one) => (items) => [...items.filter((other) => !isSame(other, item)), one];
    let old;
    store.change((items) => {
      old = items.find((other) => isSame(other, item));
      return put(item)(items);
    });
    if (!old || textOf([old]) === textOf([item])) return [`Saved ${item.name}. ${store.trouble}`];
    const undo = button("Undo", () => {
      store.change(put(old));
      undo.parentElement.textContent = `The earlier ${item.name} is back.`;
    });
    return [`Saved over the earlier ${item.name}. ${store.trouble} `, undo];
  }

  const chooser = el("input", { type: "file", hidden: true, change: load });
  const exporting = button("Export", () =>
    download("nwod-saved.json", "application/json", textOf(store.items)),
  );
  const loading = button("Load a file", () => chooser.click());
  const tools = el("div", { class: "nwod-toolbar" }, exporting, loading, chooser);
  draw();
  const element = el("details", { class: "nwod-saved" }, summary, trouble, list, tools, status);
  return { element, save };
}
