import { drawBoard } from "./board.js";
import { settleDice } from "./dice.js";
import { Director } from "./director.js";
import { words } from "./draw.js";
import { clearSky } from "./effects.js";
import { connect, forgetOffers } from "./link.js";
import { drawNotes, note, showLevel, startNotes } from "./parent.js";
import { drawAlbum, startAlbum } from "./photos.js";
import { Taps } from "./taps.js";

const director = new Director((state, settled) => {
  drawBoard(state);
  if (!settled) return;
  // An attack that waits for a die or an answer is not over, and keeps its trail.
  if (!state.question || state.over) clearSky();
  settleDice(state);
  drawNotes(state);
  drawAlbum(state);
  taps.refresh();
  document.body.dataset.version = state.version;
});
const taps = new Taps(director);

const RECEIVERS = {
  hello(hello) {
    Object.assign(words, hello.words);
    document.documentElement.lang = hello.lang;
    document.title = words.title;
    forgetOffers();
    clearSky();
    startNotes(hello);
    startAlbum(hello);
    director.reset(hello.state);
  },
  report(report) {
    director.report(report);
    if (director.telling) taps.refresh();
  },
  line: (line) => director.line(line),
  level: ({ level }) => showLevel(level),
  note(message) {
    note(message);
    if (message.kind === "activity" && message.text !== "speaking") director.hush();
  },
};

connect((message) => RECEIVERS[message.type]?.(message));
