// One figure: its picture, and everything that a child needs to know of it without reading.

import { fill, html, picture, pips, styled, times, words } from "./draw.js";

const MOST_HEARTS = 12;

export const card = (id) => document.querySelector(`.unit[data-unit="${CSS.escape(id)}"]`);

export function portrait(unit) {
  return unit.photo ? html("img", { class: "portrait", src: `photos/${unit.photo}`, alt: "" }) : picture(unit.picture, "portrait");
}

export function newCard(unit) {
  const toy = html("span", { class: "toy" }, html("span", { class: "pose" }));
  const spot = html("span", { class: "spot" }, toy, html("span", { class: "marks" }), picture("aim"));
  return html("button", { class: "unit", type: "button", "data-unit": unit.id }, spot, html("span", { class: "name" }), html("span", { class: "gauge" }));
}

function health(unit) {
  const left = unit.alive ? unit.health : 0;
  if (unit.max_health > MOST_HEARTS) return html("span", { class: "health" }, picture("heart"), html("b", {}, `${left}`));
  const hearts = times(unit.max_health, (index) => picture("heart", index < left ? "heart" : "lost"));
  return styled(html("span", { class: unit.max_health > 4 ? "health many" : "health" }, hearts), { "--across": Math.ceil(unit.max_health / 2) });
}

const isReady = (unit) => unit.waited >= unit.wait_needed;

function wait(unit) {
  const cells = times(unit.wait_needed, (index) => html("i", { class: index < unit.waited ? "full" : null }));
  return html("span", { class: isReady(unit) ? "wait ready" : "wait" }, cells, picture("star"));
}

// A Hangul block is as wide as about one and a half letters.
const widthInLetters = ({ name }) => name.length + (name.match(/[가-힣]/g)?.length ?? 0) * 0.6;

function description(unit) {
  if (!unit.alive) return [unit.name, words.out];
  return [
    unit.name,
    unit.health != null && `${words.health} ${unit.health}/${unit.max_health}`,
    unit.wait_needed != null && (isReady(unit) ? words.ready : words.waiting),
    unit.immobile && words.immobile,
    ...[...unit.weapons, ...unit.wounds].map((thing) => thing.name),
  ];
}

export function updateCard(node, unit, state) {
  const winner = state.winner === unit.side;
  node.classList.toggle("out", !unit.alive);
  node.classList.toggle("able", unit.can_act && unit.alive && !state.over);
  node.classList.toggle("acting", (state.question?.actor ?? state.active) === unit.id && !state.over);
  node.classList.toggle("winner", winner && unit.alive);
  const looks = JSON.stringify([unit, winner]);
  if (node.looks === looks) return;
  node.looks = looks;

  node.title = description(unit).filter(Boolean).join(", ");
  node.setAttribute("aria-label", node.title);
  fill(styled(node.querySelector(".name"), { "--letters": widthInLetters(unit) }), unit.name);
  const held = [unit.gear, ...unit.weapons.map((weapon) => weapon.picture)].filter(Boolean);
  fill(node.querySelector(".pose"), portrait(unit), held.map((thing) => picture(thing, "held")));
  const troubles = [...unit.wounds.map((wound) => `wound-${wound.kind}`), ...(unit.immobile ? ["immobile"] : [])];
  fill(
    node.querySelector(".marks"),
    unit.alive ? html("span", { class: "troubles" }, troubles.map((trouble) => picture(trouble))) : picture("sleep"),
    unit.alive && winner && picture("crown"),
    unit.pips && !unit.photo && pips(unit.pips),
  );
  fill(node.querySelector(".gauge"), unit.max_health != null && health(unit), unit.alive && !winner && unit.wait_needed != null && wait(unit));
}
