// Turns taps on figures and buttons into commands. The rules decide what is legal.

import { fill, find, html, key, picture, pips, times, words } from "./draw.js";
import { shake } from "./effects.js";
import { card } from "./figures.js";
import { ask, offers } from "./link.js";
import { note } from "./parent.js";
import { openAlbum } from "./photos.js";

// The second half of a double tap could arrive with the new version, and would then act again.
const DOUBLE_TAP = 450;
const PICTURES = { shoot: "aim", strike: "melee", heal: "plaster", resume: "play", start: "play", rematch: "again", back: "no" };

export class Taps {
  #director;
  #selected = null;
  #menu = null; // several commands fit, and their buttons are up
  #quietUntil = 0;
  #version;

  constructor(director) {
    this.#director = director;
    find(".field").addEventListener("click", (click) => {
      const id = click.target.closest(".unit")?.dataset.unit;
      const early = director.telling;
      director.skip();
      // A tap that cuts a story short is no answer to the question at its end.
      if (!id || (early && this.#state.awaiting)) this.#select(null);
      else this.#tapFigure(this.#state.units.find((unit) => unit.id === id));
    });
  }

  get #state() {
    return this.#director.shown;
  }

  refresh() {
    if (this.#version !== this.#state.version) this.#select(null);
    else this.#draw();
    this.#version = this.#state.version;
  }

  async #send(command, version = this.#state.version) {
    if (performance.now() < this.#quietUntil) return;
    this.#quietUntil = performance.now() + DOUBLE_TAP;
    this.#select(null);
    const body = JSON.stringify({ ...command, version });
    const answer = await ask("tap", { method: "POST", headers: { "content-type": "application/json" }, body });
    if (answer?.status === 409) this.#director.skip();
    if (answer?.status === 422) note({ kind: "notice", text: await answer.text() });
  }

  // Null when the game has moved on meanwhile.
  async #choices(fits) {
    const { version } = this.#state;
    const offered = await offers(version);
    return offered.version === version && this.#state.version === version ? offered.choices.filter(fits) : null;
  }

  #select(unit) {
    this.#selected = unit;
    this.#menu = null;
    this.#draw();
    if (!unit) return;
    this.#choices((choice) => choice.actor === unit.id && choice.target).then((choices) => {
      if (this.#selected === unit && !this.#menu) for (const { target } of choices ?? []) card(target).classList.add("target");
    });
  }

  #offer(commands) {
    this.#menu = commands;
    this.#draw();
  }

  async #tapFigure(unit) {
    const { stage, awaiting, turn } = this.#state;
    const actor = this.#selected;
    if (!unit || stage === "paused") return;
    if (awaiting === "actor" || awaiting === "target") return this.#send({ intent: "name", target: unit.id });
    if (stage === "over" || awaiting === "die" || awaiting === "yes_no" || !unit.alive) return shake(unit.id);
    if (!actor) return unit.side === turn ? this.#select(unit) : shake(unit.id);
    if (unit.id === actor.id) return this.#select(null);

    const fitting = await this.#choices((choice) => choice.actor === actor.id && choice.target === unit.id);
    if (!fitting || this.#selected !== actor) return;
    if (unit.side === actor.side) {
      // A tap on a friend may mean "this one instead", so healing takes a button.
      return fitting.length && this.#menu?.[0].target !== unit.id ? this.#offer(fitting) : this.#select(unit);
    }
    // When nothing is legal in this step, the rules will move on to the right one, or say why not.
    const commands = fitting.length ? fitting : actor.attacks.map((attack) => ({ ...attack, target: unit.id }));
    const givesUpWeapon = commands[0].intent === "throw";
    const leavesStep = !fitting.length && this.#state.phase;
    if (commands.length > 1 || givesUpWeapon || leavesStep) this.#offer(commands);
    else this.#send(commands[0]);
  }

  async #move() {
    const actor = this.#selected?.id ?? this.#state.active ?? undefined;
    const ways = await this.#choices((choice) => choice.intent === "move" && choice.actor === actor);
    if (ways?.length > 1) this.#offer(ways);
    else if (ways) this.#send({ intent: "move", actor });
  }

  #key(name, onTap = () => this.#send({ intent: name }), label = words[name]) {
    return key(name, picture(PICTURES[name] ?? name, ""), onTap, label);
  }

  #buttons() {
    const { stage, awaiting, question, phase, sides } = this.#state;
    if (stage === "paused") return [this.#key("resume")];
    if (this.#menu) {
      const choose = ({ intent, actor, target, option }) => this.#key(option ?? intent, () => this.#send({ intent, actor, target, option }));
      return [...this.#menu.map(choose), this.#key("back", () => this.#select(null))];
    }
    if (awaiting === "yes_no" && question.kind !== "rematch") return [this.#key("yes"), this.#key("no")];
    if (awaiting === "die") return [...times(6, (index) => this.#face(index + 1)), this.#key("roll")];
    if (awaiting === "side") {
      return Object.entries(sides).map(([side, name]) => {
        const button = key(side, picture("emblem"), () => this.#send({ intent: "choose_side", side }), name);
        button.dataset.side = side;
        return button;
      });
    }
    if (stage === "over") return [this.#key("rematch")];
    if (awaiting === "name") return [this.#key("start")];
    return [this.#key("move", () => this.#move()), this.#key("pass", undefined, phase ? words.next : words.pass)];
  }

  #face(value) {
    const button = html("button", { class: "key face", type: "button", "data-key": `face${value}`, "aria-label": value }, pips(value));
    button.onclick = () => this.#send({ intent: "roll", value });
    return button;
  }

  #tools() {
    const { stage, can_undo } = this.#state;
    // These two are meant for the game as it is, even while the picture still tells the last shot.
    const [undo, pause] = ["undo", "pause"].map((intent) => this.#key(intent, () => this.#send({ intent }, this.#director.latest.version)));
    undo.disabled = stage === "paused" || !(can_undo || this.#director.telling);
    pause.disabled = stage === "paused" || stage === "over";
    return [undo, pause, key("photos", picture("camera"), openAlbum)];
  }

  #draw() {
    const focused = document.activeElement?.dataset.key;
    for (const node of document.querySelectorAll(".unit")) {
      const selected = node.dataset.unit === this.#selected?.id;
      node.classList.toggle("selected", selected);
      node.setAttribute("aria-pressed", selected);
      node.classList.toggle("target", node.dataset.unit === this.#menu?.[0].target);
    }
    fill(find(".buttons"), this.#buttons());
    fill(find(".tools"), this.#tools());
    for (const button of find(".buttons").children) button.disabled = this.#director.telling;
    if (focused) find(`[data-key="${focused}"]`)?.focus();
  }
}
