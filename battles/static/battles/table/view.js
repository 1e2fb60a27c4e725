// What this phone is looking at, and when the page moves on by itself. It touches no DOM.

const HANDS_OFF_MS = 3000; // The page does not move under a finger that has only just left it.

export class View {
  constructor({ unit, show, offer, query, news }) {
    Object.assign(this, { unit, show, offer, news });
    this.log = query.get("log");
    this.upto = query.get("upto");
    this.draft = ""; // The open screen's fields, once the player has changed any.
    this.changes = 0; // Rises with each change that the site should draw for.
    this.touched = 0;
  }

  get query() {
    const { unit, offer, log, upto } = this;
    return new URLSearchParams(Object.entries({ unit, offer, log, upto }).filter(([, value]) => value));
  }

  touch() {
    this.touched = Date.now();
  }

  change(parts) {
    Object.assign(this, parts);
    this.changes++;
  }

  pick(unit) {
    this.change({ unit, show: "unit", offer: null, draft: "" });
  }

  turnTo(show) {
    this.change({ show, offer: null, draft: "" });
  }

  open(offer, draft = "") {
    this.change({ offer, draft, show: "form" });
  }

  // `acted` is true if the news is the site's answer to an action of this phone's.
  follow(news, { acted = false } = {}) {
    const before = this.news;
    this.news = news;
    if (news.last === before.last && !acted) return;
    if (before.playing && !news.playing) return this.pick(this.unit);
    if (news.asks && (acted || news.asks !== before.asks)) {
      if (this.show !== "question" || this.draft) this.change({ show: "question", draft: "" });
      return;
    }
    const answered = this.show === "question" && !news.waiting;
    const idle = this.show === "unit" && Date.now() - this.touched > HANDS_OFF_MS;
    if (news.waiting && this.show === "question") return;
    if (!(acted || answered || (idle && news.unit !== before.unit))) return;
    if (answered && !acted && this.offer) return this.change({ show: "form" });
    if (this.show !== "unit" || this.offer || (news.unit && news.unit !== this.unit)) this.pick(news.unit ?? this.unit);
    if (news.offer) this.open(news.offer);
  }
}
