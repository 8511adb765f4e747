// Draws the question and its types, and keeps track of which words are marked.

import { byId, count, element } from "./common.js";

const OWN_COLOURS = 4;

let item = null;
let types = [];
let span = null; // the marked words, as indexes into item.words; end exclusive
let anchor = null; // the word on which a drag began

// The marked words, in the pool's tokens.
export const marked = () => ({ start: item.first + span.start, end: item.first + span.end });

export function moveMark(start, end) {
  mark(span.start + start, span.end + end);
}

// The types come with every reply, since the server may have been started again with others.
export function showTypes(state) {
  if (JSON.stringify(state.types) === JSON.stringify(types)) return;
  types = state.types;
  const buttons = types.map(({ number, name, key, about }) => {
    const hint = key && element("kbd", {}, key);
    return colour(element("button", { title: about, dataset: { number, key } }, hint, ` ${name}`), number);
  });
  const rows = types.map(({ number, name, about }) => {
    const cells = [
      element("td", { className: "label" }, name),
      element("td", {}, about),
      element("td", { className: "number", dataset: { count: number } }),
    ];
    return colour(element("tr", {}, ...cells), number);
  });
  byId("types").replaceChildren(...buttons);
  byId("counts").replaceChildren(...rows);
}

export function showQuestion(state) {
  item = state.item;
  anchor = null;
  byId("done").hidden = Boolean(item);
  byId("question").hidden = byId("skip").disabled = byId("drop").disabled = !item;
  if (!item) return;
  const pieces = item.words.flatMap((word, at) => [
    element("span", { dataset: { at } }, word.text),
    element("span", {}, word.after === "\n" ? element("br") : word.after),
  ]);
  const context = byId("context");
  context.replaceChildren(item.cut[0] ? "… " : "", ...pieces, item.cut[1] ? " …" : "");
  const [found, reviewed] = [item.reason === "search", item.reason === "review"];
  byId("source").textContent = item.source;
  byId("reason").textContent = reason(state);
  byId("cancel").hidden = !(found || reviewed);
  byId("skip").lastElementChild.textContent = reviewed ? "Withdraw" : "Skip";
  byId("accept").disabled = found;
  const { name } = types.find(({ number }) => number === item.type);
  colour(byId("guess"), item.type).textContent = found ? "Choose a type" : `${name}?`;
  span = { start: item.start - item.first, end: item.end - item.first };
  paint();
  context.scrollTop = context.querySelector(".chosen").offsetTop - context.clientHeight / 3;
}

function reason({ found, taking }) {
  if (found) return `${found.at} of ${found.asked} · found in ${count(found.places, "place")}`;
  return {
    doubt: "The model is unsure",
    check: "Spot check",
    search: "You asked",
    review: "Your earlier answer",
    takeover: `Could be ${taking.join(" or ") || "a new type"}`,
  }[item.reason];
}

// Gives an element the colour of a type, or with null takes it away.
function colour(target, number) {
  const at = types.findIndex((type) => type.number === number);
  delete target.dataset.type;
  delete target.dataset.colour;
  if (at >= 0) target.dataset.type = types[at].name;
  if (at >= 0 && number >= 0) target.dataset.colour = at % OWN_COLOURS;
  return target;
}

function mark(start, end) {
  const broken = item.words.slice(start, end - 1).some((word) => word.after === "\n");
  if (start < 0 || end > item.words.length || start >= end || broken) return;
  span = { start, end };
  paint();
}

function paint() {
  const { words, type } = item;
  [...byId("context").children].forEach((piece, place) => {
    const inside = place >= 2 * span.start && place < 2 * span.end - 1;
    const answered = place % 2 === 0 && words[place / 2].type >= 0;
    piece.classList.toggle("chosen", inside);
    colour(piece, inside ? type : answered ? words[place / 2].type : null);
  });
  const chosen = words.slice(span.start, span.end);
  byId("chosen").textContent = chosen.map((word) => word.text + word.after).join("").trim();
}

function onPointer(event) {
  const at = Number(event.target.dataset.at);
  if (Number.isNaN(at) || event.buttons !== 1) return;
  if (event.type === "pointerdown") {
    anchor = event.shiftKey ? span.start : at;
    // A finger would otherwise stay with the word that it touched first.
    event.target.releasePointerCapture(event.pointerId);
  }
  if (anchor !== null) mark(Math.min(anchor, at), Math.max(anchor, at) + 1);
}

document.addEventListener("pointerup", () => (anchor = null));
byId("context").addEventListener("pointerdown", onPointer);
byId("context").addEventListener("pointerover", onPointer);
