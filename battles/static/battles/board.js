// The live battle page. The site draws everything; this sends taps in order and follows the other phone.
// It is not htmx, which drops a queued request when an earlier answer replaces its button.

import { keepCopy, startKeepingCopies } from "./copies.js";
import { board, replaceBoard, showUnit, showUnsent, tapFace } from "./drawing.js";
import { showOdds } from "./odds.js";
import { Outbox, freshKey } from "./outbox.js";
import { postOf, strikingOut } from "./posts.js";

const POLL_MS = 1500;
const PATIENCE_MS = 10000;
const TROUBLES = {
  429: "Too many entries at once: waiting to send",
  500: "The site has a fault",
  503: "The site cannot save just now: taps are kept here",
};
const outbox = new Outbox(`outbox:${board().dataset.user}:${location.pathname}:`);
let sending = null; // Settles when the posts now going out have been answered, or cannot be.
let opening = null; // The link last followed, until the player does something else.
let refusedId = null; // The post whose refusal is on show. It stays first in the outbox until it is dealt with.
let trouble = "";
let turn = 0; // Rises with all that the player does, so that a slow answer to an older request is dropped.

const refusal = () => board().querySelector(".refusal");
const held = () => Boolean(refusedId && outbox.find(refusedId));
const clashing = () => held() && Boolean(refusal()?.dataset.clash);
const unsent = () => outbox.posts.filter((post) => !post.silent && post.id !== refusedId);

// The board that the site answers with, or null if nothing is new, and the number of the entry that a post made.
async function fetchBoard(url, options = {}) {
  let reply, html;
  try {
    reply = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    html = await reply.text();
  } catch (error) {
    trouble = "No signal";
    throw error;
  }
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("board");
  if (!fresh && reply.status !== 204) {
    const otherwise = reply.status < 500 ? "Signed out, or not allowed: reload the page" : "The site is not answering";
    trouble = TROUBLES[reply.status] ?? otherwise;
    // A post is redirected once it is logged, so a fault before that is the post's own, and will come again.
    throw Object.assign(new Error(trouble), { hopeless: reply.status === 500 && !reply.redirected });
  }
  trouble = "";
  if (fresh && reply.ok && !/[?&](offer|upto)=/.test(reply.url)) keepCopy(html, reply.headers);
  return { fresh, logged: Number(new URL(reply.url).searchParams.get("logged")) };
}

function showOutbox() {
  if (refusedId && !held()) {
    refusedId = null; // Dealt with, here or in another tab.
    refusal()?.remove();
  }
  const label = document.getElementById("unsent");
  const waiting = unsent();
  if (trouble || !waiting.length) for (const busy of board().querySelectorAll("button[aria-busy]")) busy.ariaBusy = null;
  label.hidden = !trouble && !(held() && waiting.length);
  label.textContent = [trouble, waiting.length && `${waiting.length} unsent`].filter(Boolean).join(" · ");
  showUnsent(waiting);
}

function setQuery(name, value) {
  const url = new URL(location);
  value === null ? url.searchParams.delete(name) : url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}

async function send(post) {
  outbox.save({ ...post, tried: true });
  const body = new URLSearchParams(post.body);
  for (const number of outbox.known) if (number > Number(body.get("seen"))) body.append("own", number);
  body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  const { fresh, logged } = await fetchBoard(post.url, { method: "POST", body, headers: { "X-Outbox": "1" } });
  const withdrawn = outbox.find(post.id)?.withdrawn;
  turn++;
  if (logged) {
    outbox.know([logged]);
    withdrawn ? outbox.save(strikingOut(post, logged)) : outbox.drop(post.id);
    setQuery("offer", null);
  } else if (withdrawn) {
    return outbox.drop(post.id);
  } else {
    refusedId = post.id;
  }
  replaceBoard(fresh);
  showOutbox();
}

async function sendInOrder() {
  try {
    while (outbox.posts.length && !held()) await send(outbox.posts[0]);
  } catch (error) {
    // The post stays first in the outbox, and the next tick tries again, unless it would block the rest for nothing.
    const [first] = outbox.posts;
    if (error.hopeless && first?.withdrawn) outbox.drop(first.id);
  }
}

function sendAll() {
  showOutbox();
  sending ??= sendInOrder().finally(() => {
    sending = null;
    showOutbox();
  });
  return sending;
}

// Whether the page was drawn anew. If not for want of signal, `trouble` says so.
async function load(url, unasked) {
  const asked = turn;
  const { fresh } = await fetchBoard(url).catch(() => ({}));
  const wanted = Boolean(fresh) && asked === turn;
  if (wanted) replaceBoard(fresh, { unasked, refused: held() });
  showOutbox();
  return wanted;
}

async function tick() {
  if (outbox.posts.length && !held()) {
    await sendAll();
  } else if (!document.hidden) {
    const url = new URL(location);
    url.searchParams.set("after", board().dataset.last);
    await load(url, true);
  }
  setTimeout(tick, POLL_MS);
}

// Doing something else dismisses a refusal, but not a clash: neither version may be lost without a word.
function moveOn() {
  turn++;
  opening = null;
  if (held() && !clashing()) outbox.drop(refusedId);
}

// A post that has been tried may have arrived unanswered. So it is sent to the end, and then struck out.
function takeBack() {
  const post = unsent().at(-1);
  if (post) post.tried ? outbox.save({ ...post, withdrawn: true, silent: true }) : outbox.drop(post.id);
  showOutbox();
}

async function open(link) {
  moveOn();
  const url = new URL(link.href);
  url.searchParams.set("unit", board().dataset.unit);
  const closes = "closes" in link.dataset;
  if (closes) {
    link.closest("form").remove();
    setQuery("offer", null);
    board().querySelector(".roster [aria-current]")?.focus({ preventScroll: true });
  }
  link.ariaBusy = "true";
  opening = link;
  await sendAll(); // Or the answer to an earlier tap would be drawn over this one.
  const drawn = opening === link && (await load(url, false));
  link.ariaBusy = null;
  if (!drawn) return;
  turn++; // A poll that set out meanwhile asked for the page as it was.
  history.replaceState(null, "", url);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!board().contains(form)) return;
  event.preventDefault();
  const post = postOf(form, button);
  if (form === refusal() && held()) {
    // Sent again in its own place, ahead of the posts that waited for it.
    const { moves, label, place } = outbox.find(refusedId);
    outbox.know(form.dataset.clash?.split(" ").map(Number) ?? []);
    outbox.drop(refusedId);
    Object.assign(post, { moves, label, place });
  }
  moveOn();
  if (!outbox.posts.some(({ body }) => body === post.body)) outbox.add(post);
  button?.closest(":popover-open")?.hidePopover();
  if (form.matches(".outcome")) form.reset();
  // A track shows its tap at once. Anything else waits for the site, and must not look dead meanwhile.
  if (button && !post.moves.length) button.ariaBusy = "true";
  sendAll();
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-shows], [data-board], [data-face], [data-drops], #take-back");
  if (!target || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (target.id === "take-back") {
    takeBack();
  } else if ("face" in target.dataset) {
    tapFace(target);
  } else if ("drops" in target.dataset) {
    outbox.drop(refusedId);
    refusal().remove();
    sendAll();
  } else if ("shows" in target.dataset) {
    showUnit(target.dataset.shows);
    setQuery("unit", target.dataset.shows);
    const terminal = board().querySelector(".terminal.current");
    const { top } = terminal.getBoundingClientRect();
    if (top < target.closest(".roster").getBoundingClientRect().bottom || top > innerHeight / 2) terminal.scrollIntoView();
  } else {
    open(target);
  }
});

// Browsers offer the lock only over HTTPS, and let it go whenever the page is hidden.
function stayAwake() {
  if (!document.hidden && "playing" in board().dataset) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
addEventListener("storage", showOutbox);
// This may be a kept copy of the page, whose key has been used already.
for (const input of board().querySelectorAll("[name=key]")) input.value = freshKey();
const asked = new URL(location).searchParams.get("unit");
if ([...board().querySelectorAll(".terminal")].some(({ dataset }) => dataset.unit === asked)) showUnit(asked);
if ("playing" in board().dataset) startKeepingCopies(board().dataset.worker);
stayAwake();
showOdds();
showOutbox();
tick();
