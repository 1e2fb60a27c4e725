// Shows that a sent form is on its way, if the answer is slow. A form or its button may say what is being done:
// data-waiting="Reading the roster…". Polls, and forms that a page's own script sends, show nothing.

const QUIET_MS = 400;
const PATIENCE_MS = 20_000; // After this a form may be sent again, since the first try may be lost.

const waits = new Map(); // By the form or the request.

function say(words) {
  document.getElementById("waiting").textContent = words;
}

function begin(sender, element, button) {
  end(sender);
  const wait = { button, since: Date.now() };
  wait.timer = setTimeout(() => {
    button?.classList.add("busy");
    say((button ?? element).closest("[data-waiting]")?.dataset.waiting ?? "Working…");
  }, QUIET_MS);
  waits.set(sender, wait);
}

function end(sender) {
  const wait = waits.get(sender);
  if (!wait) return;
  clearTimeout(wait.timer);
  wait.button?.classList.remove("busy");
  waits.delete(sender);
  if (!waits.size) say("");
}

const endAll = () => [...waits.keys()].forEach(end);

// On the window, so that htmx and the page's scripts have had their chance to take the form over.
addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const earlier = waits.get(form);
  if (earlier?.button === button && Date.now() - earlier.since < PATIENCE_MS) event.preventDefault();
  else begin(form, form, button);
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const { elt, triggeringEvent } = requestConfig;
  if (!triggeringEvent || elt.matches("[hx-trigger^=every]")) return;
  begin(xhr, elt, triggeringEvent.submitter ?? elt.closest("button"));
  xhr.addEventListener("loadend", () => end(xhr));
});

// Back restores a page as it was left, and Stop leaves it where it is.
addEventListener("pageshow", ({ persisted }) => persisted && endAll());
window.navigation?.addEventListener("navigateerror", endAll);
