// Says so when an htmx request fails, and leaves the page as it was.

import { causeIn } from "./error-page.js";

const notice = () => document.getElementById("notice"); // A boosted form replaces the whole body.
let failedElement = null;

function warn(event, text) {
  failedElement = event.detail.requestConfig?.elt;
  notice().querySelector("span").textContent = text;
  notice().hidden = false;
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("#notice button")) notice().hidden = true;
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => warn(event, "The site did not answer. Check your signal and try again."));
}

// A refusal (400, 409, 422) is a page's own answer and is swapped in. An error page or the sign-in page is not.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, requestConfig } = event.detail;
  const signedOut = new URL(xhr.responseURL).pathname === document.body.dataset.signIn;
  const cause = [429, 503].includes(xhr.status) && causeIn(xhr.responseText);
  if (signedOut || xhr.status === 403) {
    warn(event, "That was not done: you are signed out, or not allowed to do it. Reload the page.");
  } else if (xhr.status === 404) {
    warn(event, "This is gone, or you may no longer see it. Reload the page.");
  } else if (cause) {
    warn(event, cause);
  } else if (xhr.status === 503) {
    warn(event, "The site cannot use its storage just now. Keep this page open, and try again in a moment.");
  } else if (event.detail.isError || (xhr.status >= 400 && xhr.responseText.includes("<div data-error-page"))) {
    warn(event, `That was not done (error ${xhr.status}). Reload the page and try again.`);
  } else {
    // A poll that succeeds must not hide the news that a tap was lost.
    if (requestConfig.elt === failedElement) notice().hidden = true;
    return;
  }
  event.detail.shouldSwap = false;
});
