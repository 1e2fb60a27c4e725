// Fetches the dashboard again when there is news, and merges it in, so that the reader keeps their place.

import { Live } from "../titanledger/live.js";
import { morph } from "../titanledger/morph.js";

// A whole hall hears the same news at once. By the end of this pause it has usually been counted, too.
const SPREAD_MS = 400;

const page = document.getElementById("front-page");
const edition = () => page.firstElementChild.dataset.edition;
const live = new Live(page.dataset.live, () => setTimeout(refresh, Math.random() * SPREAD_MS));

let unanswered = false; // Only an answer takes down the notice of a failure, so ask again even if there is no news.

function refresh() {
  const wanted = live.mayHaveNews(edition()) || (unanswered && !document.hidden);
  if (wanted && !page.matches(".htmx-request")) htmx.trigger(page, "news");
}

page.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt === page) detail.path = detail.path.replace(/after=.*/, `after=${edition()}`);
});

page.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.elt !== page) return;
  unanswered = !detail.successful;
  if (detail.xhr.status === 200) morph(page, detail.xhr.responseText);
});

live.start();
