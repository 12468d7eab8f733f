// Builds elements. Strings only ever become text nodes or attribute values, never markup.

const SVG = "http://www.w3.org/2000/svg";

export const words = {};
export const find = (selector) => document.querySelector(selector);
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
export const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value != null) node.setAttribute(name, value);
  fill(node, ...children);
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter(Boolean));
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);

export function styled(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
  return node;
}

export function setSide(node, side) {
  if (side) node.dataset.side = side;
  else delete node.dataset.side;
}

const drawing = (classes, ...children) =>
  svg("svg", { class: `picture ${classes}`, viewBox: "0 0 100 100", "aria-hidden": true }, ...children);

export const picture = (name, classes = name) => drawing(classes, svg("use", { href: `#${name}` }));

// Places on a three by three grid, as on a die or a domino.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8], [0, 2, 3, 4, 5, 6, 8], [0, 1, 2, 3, 5, 6, 7, 8]];

export function pips(count) {
  const across = Math.max(3, Math.ceil(Math.sqrt(count)));
  const step = 72 / across;
  const centre = (place) => 14 + step * (place + 0.5);
  const dots = (PIPS[count] ?? times(count, (place) => place)).map((place) =>
    svg("circle", { cx: centre(place % across), cy: centre(Math.floor(place / across)), r: step * (count === 1 ? 0.6 : 0.4) }),
  );
  return drawing("pips", svg("rect", { x: 2, y: 2, width: 96, height: 96, rx: 18 }), dots);
}

export function key(name, face, onTap, label = words[name]) {
  const button = html("button", { class: "key", type: "button", "data-key": name, "aria-label": label, title: label }, face, html("span", {}, label));
  button.onclick = onTap;
  return button;
}
