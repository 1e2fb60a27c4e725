// The live battle page. The site draws everything; this joins the outbox, the view and the connection to the drawing.

import { Connection } from "../../titanledger/connection.js";
import { Live } from "../../titanledger/live.js";
import { Regions } from "../../titanledger/regions.js";
import { Shelf } from "../../titanledger/shelf.js";
import { keepCopy, startKeepingCopies } from "./copies.js";
import * as drawing from "./drawing.js";
import { offerOdds } from "./odds.js";
import { BattleOutbox } from "./outbox.js";
import { fieldsOf, postOf } from "./posts.js";
import { HANDS_OFF_MS, View } from "./view.js";

const DOUBLE_TAP_MS = 350; // A second tap this soon would land on whatever has taken the first one's place.
const { board } = drawing;
const query = new URLSearchParams(location.search);
const isUnit = (id) => [...board.querySelectorAll(".glance a")].some(({ dataset }) => dataset.picks === id);
const outbox = new BattleOutbox(new Shelf(`outbox:${board.dataset.user}:${location.pathname}:`));
const connection = new Connection(work);
const regions = new Regions();
const live = new Live(board.dataset.live, () => connection.wake());
const view = new View({
  unit: isUnit(query.get("unit")) ? query.get("unit") : board.dataset.unit, // This may be a kept copy of the page.
  show: board.dataset.view,
  offer: board.querySelector("#form [name=offer]")?.value,
  news: JSON.parse(board.dataset.news),
  query,
});
const pace = {
  drawnFor: 0, // The count of `view.changes` for which the site last drew,
  rollChanged: 0, // and at which the open screen's roll may last have changed.
  tapped: -Infinity, // When an action was last sent.
  keyed: false, // Whether the keyboard was used last.
};

function draw(fresh = {}) {
  drawing.keepingFocus(() => {
    const { unsent, refused } = outbox;
    const { trouble } = connection;
    const acting = unsent.some(({ kind }) => kind === "action");
    drawing.drawRegions(fresh);
    drawing.drawView(view);
    // A long action has more steps than fit, and the newest is the one that a player checks.
    const steps = fresh.question && board.querySelector("#question .declared");
    if (steps) steps.scrollTop = steps.scrollHeight;
    drawing.drawMarkers(unsent.flatMap((post) => post.moves));
    drawing.drawCounts(unsent.flatMap((post) => post.moves));
    const unopened = view.show === "form" && board.dataset.view !== "form";
    const needsSignal = unopened ? "that form needs signal" : acting ? "what follows needs signal" : "";
    drawing.drawOutbox({ unsent, refused }, { trouble, needsSignal });
    const justTapped = performance.now() - pace.tapped < DOUBLE_TAP_MS;
    const awaited = !trouble && !refused && (acting || pace.drawnFor < pace.rollChanged);
    drawing.holdBack({ actions: justTapped || awaited, undo: justTapped || unsent.pop()?.kind === "undo" });
  });
  const address = `${location.pathname}?${view.query}`;
  if (address !== location.pathname + location.search) history.replaceState(null, "", address);
}

function refresh() {
  draw();
  connection.wake({ urgent: true });
}

// Makes one request: the next post, or else a read. Says whether another is needed at once.
async function work() {
  const [post, { changes }] = [outbox.next, view];
  const address = view.query;
  if (!post && pace.drawnFor === changes) {
    if (!live.mayHaveNews(view.news.edition) && (document.hidden || !connection.trouble)) return false;
    address.set("after", view.news.edition);
  }
  const body = post ? outbox.start(post) : undefined;
  body?.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  const hashes = regions.named(drawing.hashes());
  const reply = await connection.ask(`?${address}`, { hashes, draft: view.draft, body });
  if (!reply.regions) {
    unanswered(post, reply.status);
    draw();
    return false;
  }
  pace.drawnFor = changes;
  const fresh = regions.unpack(reply);
  // These were drawn for a view that the player has since left. The next read brings them again.
  if (changes !== view.changes) for (const id of ["form", "question"]) delete fresh[id];
  if (post) answered(post, reply, changes === view.changes);
  else view.follow(reply.news);
  draw(fresh);
  keepCopy();
  if (view.owesScore) setTimeout(() => view.catchUp() && refresh(), HANDS_OFF_MS + 10);
  return Boolean(outbox.next) || pace.drawnFor !== view.changes;
}

function answered(post, { refusal, logged, news }, stillThere) {
  if (refusal) outbox.refuse(post.id, { ...refusal, asks: refusal.asks || post.delayed });
  else outbox.logged(post.id, logged);
  const sentForm = new URLSearchParams(post.fields).get("offer");
  if (!refusal && sentForm && sentForm === view.offer && stillThere) Object.assign(view, { offer: null, draft: "" });
  const acted = !refusal && stillThere && post.kind === "action" && !post.withdrawn && !post.delayed;
  view.follow(news, { acted });
  if (acted && post.reopens) view.open(new URLSearchParams(post.reopens).get("offer"), post.reopens);
}

function unanswered(post, status) {
  if (!post || !outbox.find(post.id)) return;
  // A fault of the site's own will come again, so a post that is no longer wanted must not block the rest.
  if (status === 500 && outbox.find(post.id).withdrawn) return outbox.drop(post.id);
  // The player goes back to the terminal, and may have forgotten these posts by the time that they are answered.
  if (outbox.delay().some(({ kind }) => kind === "action")) view.pick(view.unit);
}

function justTapped() {
  pace.tapped = performance.now();
  setTimeout(draw, DOUBLE_TAP_MS + 10);
}

function submit(form, button) {
  if (form.matches(".refusal")) {
    const answer = button.name ? String(new URLSearchParams({ [button.name]: button.value })) : "";
    outbox.insist(answer, { all: "all" in button.dataset });
  } else if (button?.id === "undo" && outbox.takeBack()) {
    justTapped();
  } else {
    const post = postOf(form, button);
    if (post && !view.scoreFirst(post.fields)) outbox.add({ ...post, seen: view.news.last, reopens: button?.dataset.reopens });
    post?.kind === "action" || post?.kind === "undo" ? justTapped() : view.touch();
  }
  const fold = button?.closest(".pop");
  if (fold) fold.open = false;
}

function pick(unit) {
  const target = drawing.unitControls().find(({ value }) => value === unit);
  if (!target) return view.pick(unit);
  if (target.type === "submit") return target.click();
  target.checked = target.type === "radio" || !target.checked;
  redraft(target);
}

// The site works out the open screen again for what has been chosen. Typed text plays no part in that.
function redraft(control) {
  const fields = fieldsOf(control.form);
  for (const { name } of control.form.querySelectorAll("[type=text], [name=typed]")) fields.delete(name);
  view.change({ draft: String(fields) });
  if (control.closest(".declared, .chips") && control.form.elements.asked && control.name !== "pick") {
    pace.rollChanged = view.changes;
  }
}

function tapFace({ form, dataset }) {
  const faces = form.elements.typed.value.split(/[\s,.]+/).filter(Boolean);
  form.elements.typed.value = (dataset.face ? [...faces, dataset.face] : faces.slice(0, -1)).join(" ");
}

// By the data attribute of what was tapped.
const TAPS = {
  picks: ({ dataset }) => pick(dataset.picks),
  opens: (link) => {
    view.unit = link.closest(".of-unit")?.dataset.unit ?? view.unit;
    view.open(link.dataset.opens);
  },
  shows: ({ dataset }) => (dataset.shows === "question" ? view.change({ show: "question" }) : view.turnTo(dataset.shows)),
  scorecard: () => (view.scoring ? view.pick(view.unit) : view.score()),
  round: ({ dataset }) => view.score({ round: dataset.round }),
  wholeLog: () => view.change({ log: "all" }),
  discards: ({ dataset }) => outbox.discard({ all: "all" in dataset }),
  folds: (button) => (button.closest(".pop").open = false),
  face: tapFace,
};

board.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (control?.getAttribute("aria-disabled")) return event.preventDefault();
  // Safari 15 does not tell a form's listeners which button sent it.
  if (control?.type === "submit" && control.form && !("plain" in control.form.dataset)) {
    event.preventDefault();
    if (!control.form.reportValidity()) return;
    submit(control.form, control);
    return refresh();
  }
  const name = Object.keys(TAPS).find((each) => control && each in control.dataset);
  if (!name || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (name === "opens" || name === "picks") outbox.moveOn();
  view.touch();
  TAPS[name](control);
  refresh();
});

board.addEventListener("change", ({ target }) => {
  const menu = target.type === "radio" && target.closest(".menu");
  if (menu && !pace.keyed) menu.open = false; // The arrow keys pass over options on their way.
  if (!target.closest(".screen") || target.matches("[type=text], [name=typed]")) return;
  redraft(target);
  refresh();
});

board.addEventListener("pointerdown", () => (pace.keyed = false));
board.addEventListener("keydown", ({ key, target }) => {
  pace.keyed = true;
  if (target.matches(".holes button")) {
    ({ ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling })[key]?.focus();
  }
});

// Browsers offer the lock only over HTTPS, and let it go whenever the page is hidden.
function stayAwake() {
  if (!document.hidden && view.news.playing) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
addEventListener("storage", () => draw());
if (view.news.playing) startKeepingCopies(board.dataset.worker);
offerOdds(fieldsOf);
stayAwake();
outbox.delay();
draw();
live.start();
if (outbox.next) connection.wake();
