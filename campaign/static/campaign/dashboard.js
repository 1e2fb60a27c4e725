// Has htmx fetch the dashboard's figures again when there is news.

import { Live } from "../titanledger/live.js";

// A whole hall hears the same news at once. By the end of this pause it has usually been counted, too.
const SPREAD_MS = 400;

const board = () => document.querySelector(".board");
const live = new Live(board().dataset.live, () => setTimeout(refresh, Math.random() * SPREAD_MS));

let unanswered = false; // Only an answer takes down the notice of a failure, so ask again even if there is no news.

function refresh() {
  const wanted = live.mayHaveNews(board().dataset.edition) || (unanswered && !document.hidden);
  if (wanted && !board().matches(".htmx-request")) htmx.trigger(board(), "news");
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.elt.matches(".board")) unanswered = !detail.successful;
});

live.start();
