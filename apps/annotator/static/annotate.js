// Shows the server's state and sends the annotator's keys. It never moves on by itself: the next
// item comes in the reply, which the server sends once the answer is on disk.

import { offerAnswers } from "./answers.js";
import { byId, count, request } from "./common.js";
import { drawCurves } from "./curve.js";
import { marked, moveMark, showQuestion, showTypes } from "./question.js";

// ms in which a new question takes no answer: the usual limit of a double click, and less than
// anyone needs to read it.
const READING = 500;
const POLL = { learning: 700, idle: 2000 }; // ms
const UNCONFIRMED =
  "The server did not confirm that. If it has stopped, start `onoma annotate` again; earlier answers are safe.";
const WRITING = ["answer", "skip", "drop", "undo"];

// The state whose question is on screen. It is set only once that is drawn, and the server takes
// an answer only with its turn.
let state = null;
let busy = false;
let sent = 0;
let poll = null;
let reading = null;
// The receipt of the last write, for as long as that is not known to be saved.
let unsaved = null;

function notify(message) {
  byId("notice").textContent = message ?? "";
  byId("notice").hidden = !message;
}

function setStatus(text, trouble = false) {
  byId("status").textContent = text;
  byId("status").classList.toggle("trouble", trouble);
}

// Resolves to whether the server did it.
async function send(action, fields = {}) {
  if (busy || !state) return false;
  busy = true;
  sent += 1;
  setStatus("Saving…");
  const receipt = crypto.randomUUID();
  const next = await request(`/${action}`, { turn: state.turn, receipt, ...fields });
  busy = false;
  if (next && !next.error) unsaved = null;
  else if (WRITING.includes(action)) unsaved = receipt;
  notify(next ? (next.error ?? next.fault) : UNCONFIRMED);
  show(next);
  return Boolean(next && !next.error);
}

// For what answers or undoes: a second click or Enter must not reach the next, unread question.
function sendOnceRead(action, fields) {
  if ("ready" in document.body.dataset) send(action, fields);
}

async function refresh() {
  const before = sent;
  const next = await request("/state");
  if (busy || sent !== before) return;
  const late = unsaved && next?.receipt === unsaved;
  if (late) unsaved = null;
  if (next?.fault) notify(next.fault);
  else if (late) notify("That was saved after all. This is the next question.");
  else if (next && state && next.turn !== state.turn) {
    const why = unsaved ? "Your last answer was not saved" : "The server has moved on, perhaps in another tab";
    notify(`${why}. Read this question afresh.`);
  }
  show(next);
}

function show(next) {
  clearTimeout(poll);
  poll = setTimeout(refresh, next?.learning ? POLL.learning : POLL.idle);
  if (!next) return setStatus("No reply from the server", true);
  if (!state) byId("guide").open = !next.answers;
  if (next.turn !== state?.turn) moveTo(next);
  state = next;
  showProgress();
}

function moveTo(next) {
  state = null;
  clearTimeout(reading);
  delete document.body.dataset.ready;
  showTypes(next);
  showQuestion(next);
  document.body.dataset.turn = next.turn;
  reading = setTimeout(() => (document.body.dataset.ready = ""), READING);
}

function showProgress() {
  const { answers, last, checks } = state;
  setStatus(unsaved ? "Not saved" : state.learning ? "Saved · learning…" : "Saved", Boolean(unsaved));
  byId("answers").textContent = answers.toLocaleString("en");
  byId("last").textContent = last ? `${last.text} → ${last.said}` : "";
  byId("undo").disabled = !last;
  for (const cell of document.querySelectorAll("[data-count]")) {
    cell.textContent = state.counts.at(Number(cell.dataset.count)).toLocaleString("en");
  }
  byId("advice").textContent = state.advice;
  byId("checks").textContent = checks.compared
    ? `Both on the same ${count(checks.compared, "spot check")}. Left out as trivial: ${checks.trivial}.`
    : "Now and then a word is drawn at random, as a spot check of both models.";
  drawCurves(byId("curve"), state.curves, answers);
}

function answer(type) {
  if (state?.item) sendOnceRead("answer", { ...marked(), type });
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A held key must not answer items that nobody has read, not even through a focused button.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (!state || byId("earlier").open) return;
  if (event.target.matches("input")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.key === "Enter" && event.target.matches("a, button, summary")) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // By the key's place, not its letter, so that a Greek keyboard layout works too.
  const key = /^(?:Key|Digit|Numpad)(\w)$/.exec(event.code)?.[1];
  const named = { Enter: "accept", Escape: "cancel" }[event.key];
  const button = named ? byId(named) : key && document.querySelector(`[data-key="${key}"]`);
  if (step && state.item) moveMark(event.shiftKey ? step : 0, event.shiftKey ? 0 : step);
  else if (!button || button.hidden) return;
  else if (!event.repeat) button.click();
  event.preventDefault();
}

// The box keeps the focus unless something is found, so that further typing answers nothing.
async function onSearch(event) {
  event.preventDefault();
  const box = byId("phrase");
  box.focus();
  if (await send("search", { phrase: box.value })) box.blur();
  else box.select();
}

document.addEventListener("keydown", onKey);
// A clicked button must not keep the focus, or Enter would press it again instead of accepting.
document.addEventListener("mousedown", (event) => {
  if (!event.target.closest("button, a, summary")) return;
  event.preventDefault();
  document.activeElement.blur();
});
byId("accept").addEventListener("click", () => answer(state?.item?.type));
byId("types").addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button) answer(Number(button.dataset.number));
});
for (const action of ["skip", "undo", "drop"]) {
  byId(action).addEventListener("click", () => sendOnceRead(action));
}
byId("cancel").addEventListener("click", () => send("cancel"));
byId("notice").addEventListener("click", () => notify(null));
byId("search").addEventListener("submit", onSearch);
offerAnswers((number) => {
  document.activeElement.blur();
  send("review", { number });
});
refresh();
