// Sends a post's words, then its photographs. Whatever fails stays on the page, and sending again repeats nothing.

import { causeIn } from "../../titanledger/error-page.js";
import { Draft } from "./draft.js";
import { Photographs } from "./photographs.js";

const PATIENCE_MS = 30_000;

const byId = (id) => document.getElementById(id);
const [form, button, trouble] = ["post", "send", "trouble"].map(byId);
const draft = new Draft(form);
const photographs = new Photographs(byId("photographs"), byId("chosen"), byId("photograph"));
let saved = false;

byId("restored").hidden = !draft.restored;
byId("sent").hidden = !draft.sent;
byId("restored").querySelector("button").addEventListener("click", () => {
  draft.forget();
  location.assign(form.action);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (button.disabled) return;
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: "Sending…" });
  trouble.hidden = true;
  const fault = await send().catch(() =>
    saved
      ? "Your words are posted, but the signal dropped before the rest was. Send again to finish."
      : "The site did not answer. Nothing is lost: check your signal and send again.",
  );
  if (!fault) return;
  Object.assign(button, { disabled: false, textContent: label });
  Object.assign(trouble, { hidden: false, textContent: fault });
  trouble.scrollIntoView({ block: "center" });
});

// Gives what went wrong, or nothing once the browser is on its way to the post.
async function send() {
  if (photographs.tooMany) return `There are too many photographs for one post. Leave out ${photographs.tooMany}.`;
  draft.sending();
  const reply = await fetch(form.action, { method: "POST", body: new FormData(form), signal: AbortSignal.timeout(PATIENCE_MS) });
  const { pathname } = new URL(reply.url);
  if (pathname === document.body.dataset.signIn || reply.status === 403) {
    return "You are signed out, or may no longer post here. Reload the page: your words are kept.";
  }
  if (!reply.ok) return refusalIn(await reply.text()) || `That was not saved (error ${reply.status}). Try again.`;
  saved = true;
  draft.forget();
  const token = form.elements.csrfmiddlewaretoken.value;
  if (!(await photographs.sendTo(`/api/v1${pathname}photographs/`, token, (words) => (button.textContent = words)))) {
    return "Your words are posted, but not every photograph. Leave out those marked above, and send again to finish.";
  }
  location.replace(reply.url);
}

function refusalIn(html) {
  return new DOMParser().parseFromString(html, "text/html").getElementById("trouble")?.textContent || causeIn(html);
}

addEventListener("beforeunload", (event) => photographs.waiting.size && event.preventDefault());
