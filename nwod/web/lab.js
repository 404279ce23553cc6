// Hosts a figure in JupyterLab.
import { APPS } from "./figures/index.js";
import { el } from "./parts/dom.js";

async function render({ model, el: output }) {
  const { name, html, app, data, mailbox: id } = model.get("content");
  const mailbox = await model.widget_manager.get_model(id);
  const root = el("div", {
    class: "nwod-live mathjax_ignore",
    // JupyterLab would take plain keys as commands: arrows to change cell, "dd" to delete it.
    keydown: (event) => event.ctrlKey || event.metaKey || event.stopPropagation(),
  });
  root.innerHTML = html;
  output.append(root);

  const waiting = new Map();
  mailbox.on("msg:custom", ({ number, frame }) => {
    waiting.get(number)?.(frame);
    waiting.delete(number);
  });
  const frame = (number) =>
    new Promise((resolve) => {
      waiting.set(number, resolve);
      mailbox.send(number, {});
    });
  const link = {
    read: () => [],
    write() {},
    onChange() {},
    address: (entries) =>
      `?${new URLSearchParams(entries.map(([key, value]) => [`${name}.${key}`, value]))}#${name}`,
    copied: "Copied. Paste it after the address of this chapter’s published page.",
  };
  // Run All Cells ends at the foot of the notebook.
  const reveal = () => requestAnimationFrame(() => root.closest(".jp-Cell")?.scrollIntoView());
  APPS[app](root, data, { link, frame, reveal });
}

export default { render };
