// The builder. The site draws every region; this joins the outbox, the view and the connection to the drawing.

import { Connection } from "../../titanledger/connection.js";
import { Shelf } from "../../titanledger/shelf.js";
import * as drawing from "./drawing.js";
import { Held } from "./held.js";
import { BuilderOutbox } from "./outbox.js";
import { postOf } from "./posts.js";
import { follow } from "./swaps.js";
import { rowIn } from "./unsent.js";
import { View } from "./view.js";

const IDLE_MS = 500; // With no tap for this long, the controls of closed panels are fetched ahead.
const RETRY_MS = 3000;

const { builder } = drawing;
const { page, user, token, edit, undo } = builder.dataset;
const outbox = new BuilderOutbox(new Shelf(`outbox:${user}:${page}:`));
const connection = new Connection(work);
const held = new Held(builder);
const view = new View(builder.dataset.opened, draw);
const pace = {
  tapped: performance.now(),
  doubtful: false, // Whether the force may have been changed elsewhere.
  timer: 0,
};

function draw() {
  drawing.draw({ held, view, outbox, trouble: connection.trouble });
  view.record(page);
  if (!view.leaving || outbox.next || view.goingBack) return;
  location.assign(view.leaving);
  view.leaving = "";
}

function closePicker() {
  view.pick("");
  draw();
}

function refresh() {
  pace.tapped = performance.now();
  draw();
  connection.wake({ urgent: true });
}

function wakeIn(delay) {
  clearTimeout(pace.timer);
  pace.timer = setTimeout(() => connection.wake(), delay);
  return false;
}

// Makes one request: the next post, or else a read. Says whether another may be needed at once.
async function work() {
  const post = outbox.next;
  const due = post || pace.doubtful || connection.trouble || !held.isCurrent(view.opened);
  if (!due && (document.hidden || !held.wanted)) return false;
  if (!due && performance.now() - pace.tapped < IDLE_MS) return wakeIn(IDLE_MS);
  const key = due ? view.opened : held.wanted;
  const body = post ? outbox.start(post) : undefined;
  body?.set("csrfmiddlewaretoken", token);
  const address = !post ? page : post.striking || post.kind === "undo" ? undo : edit;
  const [known, trouble] = [held.rows.map((row) => row.key), connection.trouble];
  const reply = await connection.ask(address + view.query(key), { hashes: held.named(key), body });
  if (!reply.regions) {
    // A fault of the site's own will come again, so that post must not block the rest.
    if (post && reply.status === 500) outbox.refuse(post.id, "The site has a fault, and may not have saved this.");
    draw();
    return wakeIn(RETRY_MS);
  }
  pace.doubtful = false;
  held.take(reply, reply.opened);
  if (reply.swap && !outbox.find(post.id)?.withdrawn) follow(reply.swap, { outbox, view });
  // A link that was tapped some time before the signal came back is no longer expected to open.
  if (reply.refusal || (trouble && performance.now() - pace.tapped > RETRY_MS)) view.leaving = "";
  if (post?.field && held.rows.some(({ parent }) => parent === post.at)) held.doubtAll();
  if (post) reply.refusal ? outbox.refuse(post.id, reply.refusal) : outbox.logged(post.id, reply.logged);

  const fetching = builder.querySelector("p.opened");
  if (!outbox.next?.striking) draw(); // Or a change that was undone would show for a moment.
  if (fetching) builder.querySelector("section.opened")?.scrollIntoView({ block: "nearest" });
  if (post?.kind === "add" && !outbox.next) showAdded(post, held.rows.filter((row) => !known.includes(row.key)));
  return true;
}

function showAdded(post, rows) {
  if (!rows.length || view.picker || document.activeElement.matches("input")) return;
  const units = rows.filter(({ key }) => rowIn(builder, key)?.matches(".unit"));
  // One that still needs weapons opens, unless a button added it: that must stay under the thumb for another tap.
  const unfinished = post.field && units.length === 1 && rowIn(builder, units[0].key).querySelector(".badge.warning");
  if (unfinished && !builder.querySelector(".unit [aria-expanded=true]")) open(units[0].key);
  const line = rowIn(builder, (units.length === 1 ? units : rows)[0].key)?.querySelector(".line");
  line?.scrollIntoView({ block: "nearest" });
  if (document.activeElement === builder || document.activeElement.closest(".adding")) line?.focus();
}

function submit(form, button) {
  view.leaving = "";
  if (button?.id === "undo" && outbox.takeBack()) return;
  const post = postOf(form, button);
  if (post) outbox.add({ ...post, seen: held.seen(post.at) });
  if (form.dataset.kind === "choice") view.pick("");
}

// The row stays under the thumb as another one closes above it, and then its controls come into view.
function open(key) {
  const top = () => rowIn(builder, key)?.getBoundingClientRect().top ?? 0;
  const before = top();
  view.opened = view.opened === key ? "" : key;
  draw();
  scrollBy(0, top() - before);
  builder.querySelector(".opened")?.scrollIntoView({ block: "nearest" });
}

function show(key) {
  view.pick("");
  view.opened = key;
  draw();
  rowIn(builder, key)?.querySelector(".line").focus({ preventScroll: true });
  rowIn(builder, key)?.scrollIntoView();
}

// By the data attribute of what was tapped.
const TAPS = {
  opens: open,
  shows: show,
  picks: (picker) => view.pick(picker),
  closes: () => view.pick(""),
  dismisses: (id) => outbox.dismiss(id),
};

// Another page would show the force without its unsent changes, so a link waits for them, unless it is tapped again.
function leave(event, { href }) {
  if (!outbox.next || (view.leaving === href && connection.trouble)) return;
  event.preventDefault();
  view.leaving = href;
  refresh();
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (event.target.closest(".more > summary")) requestAnimationFrame(() => event.target.closest(".more")?.scrollIntoView({ block: "nearest" }));
  if (event.target.id === "sheet") return closePicker(); // A tap beside it.
  if (!control || event.ctrlKey || event.metaKey) return;
  const name = builder.contains(control) && Object.keys(TAPS).find((each) => each in control.dataset);
  if (!name && control.matches("a:not([href^='#'])")) return leave(event, control);
  if (!name && !builder.contains(control.form ?? null)) return;
  event.preventDefault();
  if (control.getAttribute("aria-disabled")) return;
  name ? TAPS[name](control.dataset[name]) : submit(control.form, control);
  refresh();
});

function saveTyped(input) {
  if (!input?.matches(".typed input") || input.value === input.defaultValue) return;
  submit(input.form);
  refresh();
}

builder.addEventListener("change", ({ target }) => saveTyped(target));
builder.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target);
  refresh();
});
builder.addEventListener("input", ({ target }) => {
  if (target.type !== "search") return;
  view.search = target.value;
  draw();
});
builder.addEventListener("keydown", (event) => {
  if (event.key !== " " || !event.target.matches("a[role=button]")) return;
  event.preventDefault();
  event.target.click();
});
builder.addEventListener("cancel", closePicker, { capture: true }); // Escape, or a phone's Back gesture.

function lookAgain() {
  pace.doubtful = true;
  draw();
  connection.wake();
}

document.addEventListener("visibilitychange", () => (document.hidden ? saveTyped(document.activeElement) : lookAgain()));
addEventListener("pagehide", () => saveTyped(document.activeElement));
addEventListener("online", lookAgain);
addEventListener("storage", ({ key, newValue }) => key?.includes(page) && (newValue ? draw() : lookAgain()));
history.scrollRestoration = "manual"; // Or closing a picker would undo a scroll to the fault that was chosen in it.
draw();
builder.querySelector(".opened")?.scrollIntoView({ block: "nearest" });
connection.wake();
