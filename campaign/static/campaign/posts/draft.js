// Keeps a form's words on the phone until they are posted, and gives the form the key that makes it post only once.

import { Shelf } from "../../titanledger/shelf.js";

const FIELDS = ["title", "text", "fixture", "audience", "draft"];
const shelf = new Shelf("post-draft:");

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Draft {
  constructor(form) {
    this.form = form;
    this.name = form.dataset.draft;
    const kept = shelf.read(this.name);
    this.restored = Boolean(kept);
    form.elements.draft.value = newKey();
    for (const field of this.fields()) field.value = kept?.[nameOf(field)] ?? field.value;
    // An earlier visit may have posted it. Sent as it is, it must not post twice; rewritten, it must not replace that.
    this.needsNewKey = this.sent = Boolean(kept?.sent);
    form.addEventListener("input", ({ target }) => FIELDS.includes(target.name) && this.changed());
  }

  fields() {
    return FIELDS.map((name) => this.form.elements[name]).filter(Boolean);
  }

  changed() {
    if (this.needsNewKey) {
      this.form.elements.draft.value = newKey();
      this.needsNewKey = this.sent = false;
    }
    this.keep();
  }

  sending() {
    this.sent = true;
    this.needsNewKey = false;
    this.keep();
  }

  keep() {
    const values = Object.fromEntries(this.fields().map((field) => [nameOf(field), field.value]));
    shelf.write(this.name, { ...values, sent: this.sent });
  }

  forget() {
    shelf.remove(this.name);
  }
}

const nameOf = (field) => field.name ?? field[0].name; // Radio buttons come as a list.
