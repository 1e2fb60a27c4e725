// The regions that this page holds. They include the controls of closed panels, so that any unit opens without signal.

import { Regions } from "../../titanledger/regions.js";

const ALWAYS = ["order", "caveats", "bar"];
const MOST_NAMED = 600; // Regions. A proxy may refuse a header of over 8 kB.
const MOST_FETCHED_AHEAD = 80; // Panels.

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
    this.name = builder.dataset.name;
    this.note(Number(builder.dataset.version), builder.dataset.opened);
  }

  html(id) {
    return this.regions.get(id)?.html ?? "";
  }

  // What to send as `X-Regions`, in a request for the panel with this key.
  named(key) {
    const ids = [...ALWAYS, this.row(key)?.controls, ...this.order].filter((id) => this.regions.has(id));
    return this.texts.named(ids.slice(0, MOST_NAMED).map((id) => [id, this.regions.get(id).hash]));
  }

  take(reply, key) {
    for (const [id, region] of Object.entries(this.texts.unpack(reply))) this.regions.set(id, region);
    this.name = reply.name;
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
    return this.rows.slice(0, MOST_FETCHED_AHEAD).find(({ key, hash }) => this.fetched.get(key)?.hash !== hash)?.key;
  }

  // A heading's setting, such as its Legio, can change what its units are offered and leave their rows as they are.
  doubtAll() {
    for (const fetched of this.fetched.values()) if (fetched.version !== this.version) fetched.hash = "";
  }
}
