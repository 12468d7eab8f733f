// The dice in the middle of the field.

import { calm, fill, find, html, picture, pips, styled } from "./draw.js";

// How far each face is turned from the front, round the x and y axes. Opposite faces add up to seven.
const FACES = { 1: [0, 0], 6: [0, 180], 3: [0, 90], 4: [0, -90], 2: [90, 0], 5: [-90, 0] };
export const TUMBLE = 650;

const tray = find(".dice");

function die(value, side, tumble) {
  const faces = Object.entries(FACES).map(([number, [x, y]]) =>
    styled(pips(Number(number)), { transform: `rotateX(${x}deg) rotateY(${y}deg) translateZ(calc(var(--die) / 2.1))` }),
  );
  const [x, y] = FACES[value];
  const turned = (spin) => `rotateZ(${spin / 4}deg) rotateY(${spin - y}deg) rotateX(${spin * 1.5 - x}deg)`;
  const cube = styled(html("div", { class: "cube" }, faces), { transform: turned(0) });
  const node = html("div", { class: "die", role: "img", "aria-label": value, "data-value": value, "data-side": side }, cube);
  if (tumble && !calm.matches) {
    cube.animate({ transform: [turned(-400), turned(0)] }, { duration: tumble, easing: "ease-out" });
    node.animate({ translate: ["0 -130%", "0 0", "0 -35%", "0 0", "0 -8%", "0 0"] }, tumble);
  }
  return node;
}

// `beside` keeps the earlier throw in sight, so that an attack and its defence can be compared.
export function showDice(values, { sides = [], bonus = 0, tumble = 0, beside = false } = {}) {
  const thrown = values.map((value, index) => die(value, sides[index], tumble));
  if (bonus) thrown.push(html("b", { class: "bonus" }, bonus > 0 ? `+${bonus}` : `−${-bonus}`));
  if (beside) tray.append(...thrown);
  else fill(tray, thrown);
}

// Leaves the dice as they fell, with their colours, when they are the right ones.
export function settleDice({ dice: values, awaiting, question }) {
  if (awaiting === "die") return fill(tray, html("div", { class: "die awaited", "data-side": question.side }, picture("unrolled")));
  const lying = [...tray.querySelectorAll("[data-value]")].map((node) => node.dataset.value).join("");
  const due = values.join("");
  if (!due || !lying || !(lying.endsWith(due) || due.endsWith(lying))) showDice(values.slice(-4));
}
