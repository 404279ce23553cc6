// Saved rolls and fighters. The browser's storage and an exported file hold the same text:
// {"format": "nwod-saved", "version": 1, "items": [{kind, name, settings}]}, with a link's keys.
import { defaultsOf, parse, readAll } from "../parts/values.js";
import { intoSlot, tidy } from "./settings.js";
import { FIGHTER, ROLL, SPECS } from "./specs.js";

const [FORMAT, VERSION] = ["nwod-saved", 1];
export const KINDS = { roll: ROLL, fighter: FIGHTER };

export function itemOf(kind, values) {
  const keys = Object.keys(KINDS[kind]).filter((key) => key !== "name");
  const own = keys.filter((key) => String(values[key]) !== String(KINDS[kind][key].default));
  const settings = Object.fromEntries(own.map((key) => [key, String(values[key])]));
  return { kind, name: values.name, settings };
}

// All of an item's settings. The error says what is wrong with it.
export function valuesOf({ kind, name, settings }) {
  const isNamed = typeof name === "string" && name.trim();
  if (!Object.hasOwn(KINDS, kind) || !isNamed || typeof settings !== "object" || !settings)
    throw new RangeError("needs a name, settings, and a kind of roll or fighter");
  const given = Object.entries({ ...settings, name }).map(([key, text]) => [key, String(text)]);
  const { values, problems } = readAll(KINDS[kind], given);
  const misfits = tidy({ ...defaultsOf(SPECS), ...intoSlot("", values) });
  for (const problem of [...problems, ...misfits.map(([key, why]) => `${key}, which ${why}`)])
    throw new RangeError(`has ${problem}`);
  return { ...defaultsOf(KINDS[kind]), ...values };
}

export function textOf(items) {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, items }, null, 1)}\n`;
}

export function itemsIn(text) {
  let saved;
  try {
    saved = JSON.parse(text);
  } catch (error) {
    throw new RangeError(`is not JSON in UTF-8 (${error.message.slice(0, 80)})`);
  }
  if (saved?.format !== FORMAT) throw new RangeError("holds no saved rolls");
  if (saved.version > VERSION) throw new RangeError("comes from a newer version of nwod");
  if (!Array.isArray(saved.items)) throw new RangeError("has no list of items");
  return saved.items.map((item, i) => {
    try {
      return itemOf(item?.kind, valuesOf(item ?? {}));
    } catch (error) {
      throw new RangeError(`has a fault: item ${i + 1} ${error.message}`);
    }
  });
}

export const isSame = (a, b) => a.kind === b.kind && a.name === b.name;

// Both lists. An item that differs from its namesake takes a number, so that neither is lost.
export function merged(items, others) {
  const all = [...items];
  for (const other of others) {
    for (let copy = 1; ; copy++) {
      const stem = [...other.name].slice(0, ROLL.name.most - 4).join("");
      const item = { ...other, name: copy > 1 ? parse(ROLL.name, `${stem} ${copy}`) : other.name };
      const namesake = all.find((one) => isSame(one, item));
      if (!namesake) all.push(item);
      if (!namesake || textOf([namesake]) === textOf([item])) break;
    }
  }
  return all;
}

// Where storage fails, the items last until the page closes, and `trouble` says so.
export function makeStore(onChange) {
  const store = { items: [], trouble: "" };
  const unkept = (why) => `${why}, so changes last only until this page closes. Export keeps them.`;
  let isAhead = false;

  // Gives whether storage may be written: what this version cannot read is left as it is.
  function read() {
    try {
      const text = localStorage.getItem(FORMAT);
      const items = text === null ? [] : itemsIn(text);
      if (!isAhead) store.items = items;
      return true;
    } catch (error) {
      const isUnreadable = error instanceof RangeError;
      const why = isUnreadable
        ? `This browser’s list ${error.message}`
        : "This browser refuses storage";
      store.trouble = unkept(why);
      return false;
    }
  }

  // From the latest list, since another tab may have changed it.
  store.change = (edit) => {
    const mayWrite = read();
    store.items = edit(store.items);
    isAhead = true;
    try {
      if (mayWrite) {
        localStorage.setItem(FORMAT, textOf(store.items));
        [isAhead, store.trouble] = [false, ""];
      }
    } catch {
      store.trouble = unkept("This browser’s storage is full or refused");
    }
    onChange();
  };
  addEventListener("storage", ({ key }) => key === FORMAT && read() && onChange());
  read();
  return store;
}
