// Has htmx fetch the dashboard's figures again when there is news.

import { Live } from "../titanledger/live.js";

// A whole hall hears the same news at once. By the end of this pause it has usually been counted, too.
const SPREAD_MS = 400;

const board = () => document.querySelector(".board");
const live = new Live(board().dataset.live, () => setTimeout(refresh, Math.random() * SPREAD_MS));

function refresh() {
  if (!board().matches(".htmx-request") && live.mayHaveNews(board().dataset.edition)) htmx.trigger(board(), "news");
}

live.start();
