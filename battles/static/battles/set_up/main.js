// The set-up page. The site draws the steps; this sends their forms, and morphs in the news around what is being ticked.

import { Live } from "../../titanledger/live.js";
import { morph } from "../../titanledger/morph.js";
import { drawHand, isUnsaved } from "./hands.js";

const PATIENCE_MS = 10_000;
const DOUBLE_TAP_MS = 350; // A second tap this soon would land on whatever has taken the first one's place.
const page = document.getElementById("set-up");
const trouble = document.getElementById("trouble");
const all = (selector) => [...page.querySelectorAll(selector)];
const bar = () => document.getElementById("bar").dataset;
const unsaved = () => all("[data-hand]").filter(isUnsaved);
const live = new Live(page.dataset.live, look);
let queue = Promise.resolve(); // One request at a time, so that answers are drawn in order.
let [sending, looking, tapped] = [false, false, -Infinity];

const inTurn = (request) => (queue = queue.then(request, request));

function decorate() {
  for (const control of all("[data-search], [data-next]")) control.hidden = false;
  all("[data-hand]").forEach(drawHand);
}

// Gives the site's status, or 0 if nothing that can be drawn came back.
async function ask({ body, after }) {
  const address = new URL(location);
  if (after) address.searchParams.set("after", after);
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(address, { method: body ? "POST" : "GET", body, headers: { "X-Steps": "1" }, signal: request.signal });
    if (reply.headers.has("Location")) location.assign(reply.headers.get("Location"));
    else if (reply.headers.has("X-Steps")) draw(await reply.text(), reply.headers.get("X-Steps"));
    else if (reply.status !== 204) return 0;
    return reply.status;
  } catch {
    return 0;
  } finally {
    clearTimeout(timer);
  }
}

function draw(html, edition) {
  const waited = !bar().begun;
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  // Hiding the search even for a moment would close the phone's keyboard.
  for (const control of fresh.content.querySelectorAll("[data-search]")) control.hidden = false;
  morph(page, fresh.innerHTML);
  page.dataset.edition = edition;
  decorate();
  // Whoever is still choosing when the other side begins is left to finish.
  if (waited && bar().begun && !("choosing" in bar()) && !unsaved().length) location.assign(bar().begun);
}

async function look() {
  if (looking || !live.mayHaveNews(page.dataset.edition)) return;
  looking = true;
  await inTurn(() => ask({ after: page.dataset.edition }));
  looking = false;
}

function open(step) {
  step.open = true;
  step.scrollIntoView({ block: "start" });
}

function moveOn(step) {
  const next = step.parentElement.nextElementSibling?.firstElementChild;
  next ? open(next) : (step.open = false);
}

// Says whether it was logged.
async function send(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  const step = form.closest(".step");
  const status = await inTurn(() => ask({ body }));
  trouble.hidden = Boolean(status);
  trouble.textContent = status ? "" : "That was not saved. Check your signal and that you are signed in, then tap it again.";
  const refusal = document.getElementById("refusal");
  if (refusal && step) step.open = true;
  refusal?.scrollIntoView({ block: "center" });
  if (status !== 200) return status === 204;
  if (body.has("of")) {
    step.querySelector("[data-hand]")?.reset();
    decorate();
    if (button) moveOn(step);
  } else if (body.has("mission") || body.has("roll-mission")) {
    document.getElementById("missions").open = false;
    open(step);
  }
  return true;
}

// Ticks that were never kept are sent first, so that nobody leaves without their hand.
async function afterKeepingHands(action, { needed }) {
  if (sending || performance.now() - tapped < DOUBLE_TAP_MS) return;
  [sending, tapped] = [true, performance.now()];
  try {
    for (const hand of needed ? unsaved() : []) if (!(await send(hand))) return;
    await action();
  } finally {
    sending = false;
  }
}

page.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (!control || event.ctrlKey || event.metaKey) return;
  if ("next" in control.dataset) return moveOn(control.closest(".step"));
  if (control.href && !unsaved().length) return;
  event.preventDefault();
  if (control.href) return afterKeepingHands(() => location.assign(control.href), { needed: true });
  const [form, { name, value }] = [control.form, control]; // Before an answer can change the button.
  if (form.reportValidity()) afterKeepingHands(() => send(form, { name, value }), { needed: !form.closest("#mission, .hand, #refusal") });
});

// Enter in the search box would otherwise keep the hand.
page.addEventListener("keydown", (event) => event.key === "Enter" && "search" in event.target.dataset && event.preventDefault());
page.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("[data-hand]")) return;
  if (target.name) document.getElementById("refusal")?.remove(); // Its button would send the ticks as they were.
  drawHand(target.form);
});

// Older browsers do not close a step when another of its name opens.
page.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".step[open]")) return;
  for (const step of all(".step")) step.open = step === target;
  target.scrollIntoView({ block: "start" });
}, true);

decorate();
live.start();
