// The builder's outbox. A change stands by itself, so one that is refused is set aside and the rest go on.

import { Outbox } from "../../titanledger/outbox.js";

export class BuilderOutbox extends Outbox {
  add(post) {
    for (const { id, at, field } of this.refusals) if (at === post.at && field === post.field) this.dismiss(id);
    super.add(post);
  }

  strikingOut(version) {
    return { undoes: version };
  }

  // Undo takes back the latest unsent change, or else a saved one, but waits for any Undo that is on its way.
  get undoing() {
    const last = this.unsent.pop();
    return last ? last.kind === "undo" : this.posts.length > 0;
  }

  get refusals() {
    return this.shelf.all("refused:");
  }

  refuse(id, message) {
    const post = this.find(id);
    if (post && (post.striking || !post.withdrawn)) this.shelf.write(`refused:${id}`, { ...post, message });
    this.drop(id);
  }

  dismiss(id) {
    this.shelf.remove(`refused:${id}`);
  }
}
