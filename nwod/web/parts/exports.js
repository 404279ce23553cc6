// Taking a result away: to the clipboard, or as a file.
import { button, el } from "./dom.js";

// Where the browser allows no copying, the text is shown ready to copy by hand.
export function copyButton(label, text, status, done = "Copied.") {
  return button(label, async () => {
    const content = text();
    try {
      await navigator.clipboard.writeText(content);
      status.replaceChildren(done);
    } catch {
      const box = el("textarea", { readonly: true, "aria-label": label }, content);
      status.replaceChildren("Copy this:", box);
      box.select();
    }
  });
}

function csvCell(text) {
  // A spreadsheet would run such a cell as a formula.
  const runs = /^\s*[=+\-@]/.test(text) && !/^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/.test(text);
  const inert = runs ? `'${text}` : text;
  return /[",\n\r]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// `file()` gives the name and the rows, and is asked only when they are wanted.
export function csvButton(file) {
  return button("Download as CSV", () => {
    const [name, rows] = file();
    const text = rows.map((row) => `${row.map(csvCell).join(",")}\n`).join("");
    // Excel needs the byte-order mark to read anything but ASCII.
    const mark = /[^\s -~]/.test(text) ? "\ufeff" : "";
    download(`${name}.csv`, "text/csv;charset=utf-8", mark + text);
  });
}

export function markdownTable(rows) {
  const literal = (text) =>
    text
      .trim()
      .replace(/\s+/g, " ")
      .replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
  const lines = rows.map((row) => row.map(literal));
  lines.splice(
    1,
    0,
    rows[0].map((_, column) => (column ? "--:" : ":--")),
  );
  return lines.map((line) => `| ${line.join(" | ")} |\n`).join("");
}
