// The live battle page. The site draws everything; this sends taps in order and follows the other phone.
// It is not htmx, which drops a queued request when an earlier answer replaces its button.

import { board, moveMarker, replaceBoard, showUnit, tapFace } from "./drawing.js";
import { Outbox, freshKey } from "./outbox.js";

const POLL_MS = 1500;
const PATIENCE_MS = 10000;
const outbox = new Outbox(`outbox:${board().dataset.user}:${location.pathname}`);
let sending = false;
let held = false; // A refusal is on show, and later posts wait until the player has dealt with it.
let trouble = "";
let turn = 0; // Rises with all that the player does, so that a slow answer to an older request is dropped.

// The board that the site answers with, or null if nothing is new. Throws if there is no such answer.
async function fetchBoard(url, options = {}) {
  trouble = "No signal";
  const reply = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("board");
  if (!fresh && reply.status !== 204) {
    trouble = reply.status < 500 ? "Signed out, or not allowed: reload the page" : "The site is not answering";
    throw new Error(trouble);
  }
  trouble = "";
  return fresh;
}

function showTrouble() {
  const label = document.getElementById("unsent");
  const waiting = outbox.posts.length;
  label.hidden = !trouble && !(held && waiting);
  label.textContent = [trouble, waiting && `${waiting} unsent`].filter(Boolean).join(" · ");
}

function draw(fresh, options) {
  replaceBoard(fresh, options);
  for (const post of outbox.posts) moveMarker(post.button);
}

function setQuery(name, value) {
  const url = new URL(location);
  value === null ? url.searchParams.delete(name) : url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}

async function sendAll() {
  if (sending) return;
  sending = true;
  try {
    while (outbox.posts.length && !held) {
      const post = outbox.posts[0];
      const body = new URLSearchParams(post.body);
      body.set("seen", post.seen);
      body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
      const fresh = await fetchBoard(post.url, { method: "POST", body });
      outbox.dropFirst();
      turn++;
      held = Boolean(fresh.querySelector(".refusal"));
      if (!held) setQuery("offer", null);
      if (!held) outbox.excuse(post, Number(fresh.dataset.last));
      draw(fresh);
    }
  } catch {
    // The post stays first in the outbox, and the next tick tries again.
  }
  sending = false;
  showTrouble();
}

async function load(url, options) {
  const asked = turn;
  try {
    const fresh = await fetchBoard(url);
    if (fresh && asked === turn) draw(fresh, options);
  } catch {
    // `trouble` says why.
  }
  showTrouble();
}

async function tick() {
  if (outbox.posts.length && !held) {
    await sendAll();
  } else if (!document.hidden) {
    const url = new URL(location);
    url.searchParams.set("after", board().dataset.last);
    await load(url, { unasked: true });
  }
  setTimeout(tick, POLL_MS);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!board().contains(form)) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, button));
  body.delete("csrfmiddlewaretoken");
  // Two taps on a track are two steps. Any other form keeps its key, so that a double tap counts once.
  if (button?.closest(".gauge") && form.id === "tap") body.set("key", freshKey());
  const url = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
  if (form.dataset.at) url.searchParams.set("at", form.dataset.at);
  turn++;
  held = false;
  outbox.add({ url: url.href, body: body.toString(), seen: Number(body.get("seen")), button: button?.id });
  moveMarker(button?.id);
  sendAll();
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-shows], [data-board], [data-face]");
  if (!target || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if ("face" in target.dataset) {
    tapFace(target);
  } else if ("shows" in target.dataset) {
    showUnit(target.dataset.shows);
    setQuery("unit", target.dataset.shows);
    const terminal = board().querySelector(".terminal.current");
    const { top } = terminal.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) terminal.scrollIntoView();
  } else {
    turn++;
    held = false;
    history.replaceState(null, "", target.href);
    setQuery("unit", board().dataset.unit);
    load(location.href);
  }
});

// Browsers offer the lock only over HTTPS, and let it go whenever the page is hidden.
function stayAwake() {
  if (!document.hidden && "playing" in board().dataset) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
for (const post of outbox.posts) moveMarker(post.button);
tick();
