// Counts the round down from the site's last reading, so it needs neither signal nor a phone that is set right.

import { heard, Live } from "../titanledger/live.js";
import { Shelf } from "../titanledger/shelf.js";

const MINUTE = 60_000;
const LAST_MINUTES = 15;
const CALLS = [1, 5, LAST_MINUTES]; // The minutes left at which a screen reader is told.
const TICK_MS = 200;
const PATIENCE_MS = 8000;
// How long a reading serves: once the stream names a newer one, while there is no stream, and otherwise.
const [OUTDATED_MS, UNHEARD_MS, DRIFT_MS] = [700, 2000, 10 * MINUTE];
const JUMP_MS = 2000;
const DOUBLE_TAP_MS = 600;

const clock = document.getElementById("round-clock");
const controls = document.getElementById("clock-controls");
const [figures, caption, voice] = ["b", "span", "[aria-live]"].map((part) => clock.querySelector(part));
const shelf = new Shelf("clock:"); // For a kept copy of the battle page, opened with no signal.

let reading = shelf.read(clock.dataset.reading); // With `taken`: the phone's own time at the site's `now`.
let asked = -Infinity;
let asking = false;
let lead = Date.now() - performance.now(); // It jumps if the phone has slept, or its time has been set.
let told = null;
let sending = false;

async function read() {
  const [began, abort] = [Date.now(), new AbortController()];
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  asking = true;
  try {
    const reply = await fetch(clock.dataset.reading, { signal: abort.signal });
    const taken = (began + Date.now()) / 2;
    if (reply.ok) shelf.write(clock.dataset.reading, (reading = { ...(await reply.json()), taken }));
    if (reply.ok && controls && !sending) matchControls();
  } catch {
    // No signal. The count goes on, and the next tick that is due asks again.
  }
  clearTimeout(timer);
  [asked, asking] = [performance.now(), false];
}

function isDue() {
  const age = performance.now() - asked;
  const named = heard.message?.clock;
  return age > (!named ? UNHEARD_MS : named === reading?.edition ? DRIFT_MS : OUTDATED_MS);
}

// Follows what another organiser did. Not once a form is on its way, or a second tap would count as a new one.
function matchControls() {
  for (const field of controls.querySelectorAll("[name=version]")) field.value = reading.version;
  for (const button of controls.querySelectorAll("[data-while]")) button.hidden = button.dataset.while !== reading.state;
}

function inFigures(ms) {
  const seconds = Math.ceil(ms / 1000);
  const [hours, ...rest] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return [...(hours ? [hours] : []), ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function draw() {
  const { state, round, taken, edition } = reading;
  clock.hidden = state === "off" || Number(clock.dataset.round ?? round) !== round;
  const left = Math.max(0, reading.left - (state === "running" ? Math.max(0, Date.now() - taken) : 0));
  const call = state === "running" && CALLS.find((minutes) => left <= minutes * MINUTE);
  const stage = state !== "ready" && !left ? "up" : call ? "last" : state;
  const words = { ready: "not started", running: "left", paused: "paused", last: "last minutes", up: "time is up" }[stage];
  clock.dataset.stage = stage;
  write(figures, inFigures(left));
  write(caption, words ?? "");
  const news = `${edition} ${stage} ${call}`;
  if (told && news !== told && !clock.hidden) {
    const minutes = Math.ceil(left / MINUTE);
    const time = `${minutes} minute${minutes === 1 ? "" : "s"} left`;
    voice.textContent = stage === "up" ? "Time is up." : `Round clock: ${time}${state === "running" ? "" : `, ${words}`}.`;
  }
  told = news;
}

function tick() {
  if (document.hidden) return;
  const leadNow = Date.now() - performance.now();
  if (Math.abs(leadNow - lead) > JUMP_MS) asked = -Infinity;
  lead = leadNow;
  if (!asking && isDue()) read().then(() => reading && draw());
  if (reading) draw();
}

if (controls) {
  controls.addEventListener("submit", () => (sending = true));
  addEventListener("pageshow", () => (sending = false));
  // On a quick signal, the second half of a double tap would land on the page that the first half brought.
  controls.inert = true;
  setTimeout(() => (controls.inert = false), DOUBLE_TAP_MS - performance.now());
}
if (clock.dataset.live) new Live(clock.dataset.live, tick).start();
setInterval(tick, TICK_MS);
tick();
