// Making elements. Text only ever goes in as text nodes, so a name can never be markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((each) => each || each === 0);

export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

// `name` tells it from its fellows, so that it keeps the focus when it is drawn again.
export const button = (name, click, label, attributes = {}) =>
  html("button", { type: "button", "data-name": name, click, ...attributes }, label);

const drawn = new Map();

// Draws a part again only if its data has changed, which keeps a screen reader's place.
export function fill(id, data, draw) {
  const text = JSON.stringify(data);
  if (drawn.get(id) === text) return false;
  drawn.set(id, text);
  const part = byId(id);
  const focused = part.contains(document.activeElement) && document.activeElement.dataset.name;
  const open = [...part.querySelectorAll("details[open]")].map((each) => each.dataset.name);
  part.replaceChildren(...present([draw()]));
  for (const each of part.querySelectorAll("[data-name]")) {
    if (open.includes(each.dataset.name)) each.open = true;
    if (each.dataset.name === focused) each.focus({ preventScroll: true });
  }
  return true;
}
