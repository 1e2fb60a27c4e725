// The regions that this page holds. They include the controls of closed panels, so that any unit opens without signal.

import { Regions } from "../../titanledger/regions.js";

const ALWAYS = ["order", "caveats", "bar"];

const parsed = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

export class Held {
  texts = new Regions();
  regions = new Map(); // The hash and the HTML, by id.
  fetched = new Map(); // By a panel's key: the force's version and its row's hash when its controls last came.
  rows = [];

  constructor(builder) {
    for (const { id, dataset, innerHTML } of builder.querySelectorAll("[data-hash]")) {
      this.regions.set(id, { hash: dataset.hash, html: innerHTML });
    }
    this.note(Number(builder.dataset.version), builder.dataset.opened);
  }

  html(id) {
    return this.regions.get(id)?.html ?? "";
  }

  // What to send as `X-Regions`, in a request for the panel with this key.
  named(key) {
    const ids = [...this.order, ...ALWAYS, this.row(key)?.controls].filter((id) => this.regions.has(id));
    return this.texts.named(ids.map((id) => [id, this.regions.get(id).hash]));
  }

  take(reply, key) {
    for (const [id, region] of Object.entries(this.texts.unpack(reply))) this.regions.set(id, region);
    this.note(reply.version, key);
  }

  note(version, key) {
    this.version = version;
    this.order = parsed(this.html("order")).textContent.trim().split(" ");
    this.rows = this.order.flatMap((id) => {
      const region = this.regions.get(id);
      region.part ??= { ...parsed(region.html).querySelector(".part")?.dataset };
      return region.part.key ? { ...region.part, hash: region.hash } : [];
    });
    if (this.row(key)) this.fetched.set(key, { version, hash: this.row(key).hash });
  }

  row(key) {
    return this.rows.find((row) => row.key === key);
  }

  // The version of the force that the panel's controls show.
  seen(key) {
    return this.fetched.get(key)?.version ?? this.version;
  }

  isCurrent(key) {
    return !this.row(key) || this.fetched.get(key)?.version === this.version;
  }

  // A panel whose controls are worth fetching ahead: they never came, or its row has changed since.
  get wanted() {
    return this.rows.find(({ key, hash }) => this.fetched.get(key)?.hash !== hash)?.key;
  }
}
