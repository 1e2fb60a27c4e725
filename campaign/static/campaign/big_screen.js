// Keeps the big screen up to date and awake, and turns its pages. The style sheet flows the lines into columns that run
// off to the right, so a page is a scroll of one width.

import { Live } from "../titanledger/live.js";
import { morph } from "../titanledger/morph.js";

const SCORES_MS = 2500; // The stream tells of the campaign, but not of each battle's score.
const PATIENCE_MS = 8000;
const PAGE_MS = 8000;

const [hall, pageNumber, trouble, hold, fill] = ["hall", "page-number", "trouble", "hold", "fill"].map((id) => document.getElementById(id));
const live = new Live(hall.dataset.live, () => live.edition !== answered && refresh());

let answered = null; // The stream's edition when the site was last asked.
let asking = false;
let page = 0;

async function refresh() {
  if (asking || document.hidden) return;
  [asking, answered] = [true, live.edition];
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(`${hall.dataset.news}?after=${hall.firstElementChild.dataset.edition}`, { signal: abort.signal });
    if (reply.status === 200) morph(hall, await reply.text());
    say(reply.ok ? "" : reply.status === 404 ? "Not updating. Reload, and sign in." : "The site is not answering. Trying again…");
  } catch {
    say("No signal. Scores may be behind. Trying again…");
  }
  clearTimeout(timer);
  asking = false;
  showPage();
}

function say(words) {
  if (trouble.textContent !== words) trouble.textContent = words;
}

function showPage() {
  const lines = document.getElementById("lines");
  const width = lines.getBoundingClientRect().width;
  const pageOf = (line) => Math.floor((line.offsetLeft + 1) / width);
  const pages = lines.lastElementChild ? pageOf(lines.lastElementChild) + 1 : 1;
  page %= pages;
  lines.scrollLeft = page * width;
  pageNumber.textContent = pages > 1 ? `Page ${page + 1} of ${pages}` : "";
  hold.hidden = pages === 1;
}

function turnPage() {
  if (hold.getAttribute("aria-pressed") === "false") page += 1;
  showPage();
}

// Browsers offer the lock only over HTTPS, and let it go whenever the page is hidden.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

hold.addEventListener("click", () => hold.setAttribute("aria-pressed", hold.getAttribute("aria-pressed") === "false"));
fill.addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
fill.hidden = !document.fullscreenEnabled;
document.addEventListener("visibilitychange", stayAwake);
addEventListener("resize", showPage);
setInterval(refresh, SCORES_MS);
setInterval(turnPage, PAGE_MS);
stayAwake();
showPage();
live.start();
