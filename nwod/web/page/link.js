// The address as the record of every figure's settings: `?figure.key=value&...#figure`.

// Browsers ration changes of address. A run of changes is recorded as it starts and as it ends.
const REST_MS = 400;
const unwritten = new Map();
let restTimer = null;

function withSettings(name, entries) {
  const address = new URL(location.href);
  for (const key of [...address.searchParams.keys()]) {
    if (key.startsWith(`${name}.`)) address.searchParams.delete(key);
  }
  for (const [key, value] of entries) address.searchParams.set(`${name}.${key}`, value);
  address.search = address.search.replaceAll("%2C", ",");
  address.hash = name;
  return address.href;
}

function writeAddress() {
  for (const [name, entries] of unwritten)
    history.replaceState(null, "", withSettings(name, entries));
  unwritten.clear();
}

// Before a link is followed, so that Back returns to what was set.
addEventListener("click", (event) => event.target.closest?.("a[href]") && writeAddress(), true);
addEventListener("popstate", () => unwritten.clear());

export function linkOf(name) {
  return {
    read: () =>
      [...new URLSearchParams(location.search)]
        .filter(([key]) => key.startsWith(`${name}.`))
        .map(([key, value]) => [key.slice(name.length + 1), value]),
    write(entries) {
      unwritten.set(name, entries);
      if (restTimer === null) writeAddress();
      clearTimeout(restTimer);
      restTimer = setTimeout(() => {
        restTimer = null;
        writeAddress();
      }, REST_MS);
    },
    onChange: (listener) => addEventListener("popstate", listener),
    address: (entries) => withSettings(name, entries),
  };
}
