// Keeps the organiser's Round page up to date as players check in and report.

import { Live } from "../titanledger/live.js";
import { morph } from "../titanledger/morph.js";

const PATIENCE_MS = 8000;

const page = document.getElementById("round-page");
const live = new Live(page.dataset.live, refresh);

let asking = false;
let sending = false;

// Rows must not move under a thumb, nor a typed score overrule a result that arrived unseen.
function isInUse() {
  const fields = [...page.querySelectorAll("input:not([type=hidden], [readonly]), textarea, select")];
  return sending || fields.some((field) => !field.closest("[data-kept]") && isTouched(field));
}

function isTouched(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field === document.activeElement || field.matches("[aria-invalid]")) return true;
  if (field.options) return [...field.options].slice(1).some((option) => option.selected !== option.defaultSelected);
  return field.value !== field.defaultValue;
}

async function refresh() {
  const wanted = live.mayHaveNews(page.dataset.edition);
  page.classList.toggle("held", wanted && live.edition !== null && isInUse());
  if (!wanted || asking || isInUse()) return;
  const [address, abort] = [page.dataset.address + location.search, new AbortController()];
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  asking = true;
  try {
    const reply = await fetch(address, { headers: { "Known-Edition": page.dataset.edition }, cache: "no-store", signal: abort.signal });
    if (reply.status === 200) show(new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(page.id), address);
  } catch {
    // No signal. The next wake asks again.
  }
  clearTimeout(timer);
  asking = false;
}

function show(newer, address) {
  if (!newer || isInUse()) return;
  // The clock's script holds on to its elements, so another round's clock needs a new page.
  const clockOf = (root) => root.querySelector("#round-clock")?.dataset.round;
  if (clockOf(newer) !== clockOf(page)) {
    sending = true;
    return location.replace(address);
  }
  morph(page, newer.innerHTML);
  page.dataset.edition = newer.dataset.edition;
}

page.addEventListener("submit", () => (sending = true));
addEventListener("pageshow", () => (sending = false));
live.start();
