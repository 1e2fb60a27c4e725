// The battle page's outbox. A post's `kind` is "marker" (a tap on a track), "count" (one on the scorecard), "setting"
// (another change by hand), "undo" or "action". A refused post holds up the rest until the player says what to do.

import { Outbox } from "../../titanledger/outbox.js";

export class BattleOutbox extends Outbox {
  get refused() {
    const [first] = this.posts;
    return first?.refusal ? first : null;
  }

  // Two taps on a track are two moves, and a count may go back to what it was.
  // Anything else that is already waiting was tapped twice, and counts once.
  add({ fields, seen, kind, moves = [], reopens = "" }) {
    this.moveOn();
    if (!["marker", "count"].includes(kind) && this.unsent.some((post) => post.fields === fields)) return;
    super.add({ fields, seen, kind, moves, reopens });
  }

  strikingOut(entry) {
    return { sends: JSON.stringify({ type: "correct", entry, with: null }) };
  }

  // Marks all that waits as not answered at once, and gives those that were not marked before.
  delay() {
    const fresh = this.unsent.filter((post) => !post.delayed);
    for (const post of fresh) this.save({ ...post, delayed: true });
    return fresh;
  }

  refuse(id, refusal) {
    const post = this.find(id);
    if (post) post.withdrawn ? this.drop(id) : this.save({ ...post, refusal, tried: false });
  }

  // Sends the refused post again with the player's answer, which may hold for all that wait behind it too.
  insist(answer, { all = false } = {}) {
    if (!this.refused) return;
    this.know(this.refused.refusal.rivals ?? []);
    for (const post of all ? this.posts : [this.refused]) {
      this.save({ ...post, refusal: null, insisted: true, delayed: false, body: [post.body, answer].filter(Boolean).join("&") });
    }
  }

  discard({ all = false } = {}) {
    if (this.refused) for (const post of all ? this.posts : [this.refused]) this.drop(post.id);
  }

  // Doing something else dismisses a refusal, unless it asks a question or came too late for the player to expect it.
  moveOn() {
    if (this.refused && !this.refused.refusal.asks && this.posts.length === 1) this.discard();
  }
}
