// Draws a state: the edge, the two camps, the phases, whose turn it is, and the win.

import { calm, fill, find, html, picture, setSide, styled, times, words } from "./draw.js";
import { card, newCard, updateCard } from "./figures.js";

const camps = [...document.querySelectorAll(".camp")];
const CONFETTI = ["#ffd23e", "#ff6b9a", "#5cc96b", "#43b0e8", "#b9a0f0", "#ff8a3a"];
const LARGEST_EM = 34;
let tall = 13;

// Each army is as large as fits, but a small one does not dwarf a big one.
function fit() {
  const [width, height] = [camps[0].clientWidth - 6, camps[0].clientHeight - 6];
  const counts = camps.map((camp) => Math.max(1, camp.children.length));
  const largest = (count) => Math.max(...times(count, (index) => Math.min(width / (index + 1) / 10, height / Math.ceil(count / (index + 1)) / tall)));
  const common = largest(Math.max(...counts));
  camps.forEach((camp, index) => {
    const count = counts[index];
    const grown = Math.max(...counts) > count * 2 ? Math.min(largest(count), common * 1.7) : common;
    const em = Math.floor(Math.min(LARGEST_EM, grown) * 10) / 10;
    // Even rows: five stand as three and two, not as four and one.
    const across = Math.ceil(count / Math.ceil(count / Math.floor(width / (em * 10) + 0.001)));
    styled(camp, { "--em": `${em}px`, "--tall": `${tall}em`, "--apart": `${Math.max(0, (width / across - em * 10) / 2)}px` });
  });
}
new ResizeObserver(fit).observe(camps[0]);

function drawCamp(camp, state, side) {
  const army = state.units.filter((unit) => unit.side === camp.dataset.side);
  const cards = army.map((unit, order) => styled(card(unit.id) ?? newCard(unit), { "--order": order }));
  if (cards.length !== camp.children.length || cards.some((node, index) => node !== camp.children[index])) fill(camp, cards);
  army.forEach((unit, index) => updateCard(cards[index], unit, state));
  camp.classList.toggle("playing", camp.dataset.side === side);
  camp.setAttribute("aria-label", state.sides[camp.dataset.side]);
}

function turnSigns(state) {
  if (state.stage === "paused") return [picture("sleep"), html("b", {}, words.paused)];
  if (state.over) return [picture("cup"), html("b", {}, state.winner ? words.winner : words.drawn)];
  const bolts = state.actions != null && times(Math.max(2, state.actions), (index) => picture("bolt", index < state.actions ? "bolt" : "spent"));
  return [
    picture("emblem"),
    html("b", { title: words.to_play }, state.sides[state.turn]),
    picture("arrow"),
    bolts && html("span", { class: "actions", role: "img", "aria-label": `${words.actions}: ${state.actions}` }, bolts),
  ];
}

function phaseSigns(state) {
  if (!state.phase || state.over) return [];
  const phases = Object.entries(state.phases).map(([phase, name]) =>
    html("li", { "data-phase": phase, title: name, "aria-label": name, "aria-current": phase === state.phase ? "step" : null }, picture(phase)),
  );
  return [html("li", { class: "round" }, `${words.round} ${state.round}`), ...phases];
}

function celebrate(over) {
  const confetti = find(".confetti");
  if (!over || calm.matches) return fill(confetti);
  if (confetti.children.length) return;
  const piece = (index) =>
    styled(picture(index % 3 ? "star" : "heart"), {
      left: `${(index * 37) % 100}%`,
      fill: CONFETTI[index % 5 + (index % 2)],
      "--time": `${3 + Math.random() * 2}s`,
      "--delay": `${Math.random() * 3}s`,
      "--drift": `${Math.random() * 16 - 8}vw`,
    });
  fill(confetti, times(36, piece));
}

export function drawBoard(state) {
  const side = state.over ? state.winner : state.turn;
  setSide(document.body, side);
  setSide(find(".turn"), side);
  document.body.dataset.stage = state.stage;
  for (const camp of camps) drawCamp(camp, state, side);
  fill(find(".turn"), turnSigns(state));
  fill(find(".phases"), phaseSigns(state));
  celebrate(state.over);
  tall = state.units.some((unit) => unit.max_health != null) ? 13.9 : 12.9;
  fit();
}
