// What this phone is looking at, and when the page moves on by itself. It touches no DOM.

export const HANDS_OFF_MS = 3000; // The page does not move under a finger that has only just left it.

export class View {
  constructor({ unit, show, offer, query, news }) {
    Object.assign(this, { unit, show, offer, news });
    this.log = query.get("log");
    this.upto = query.get("upto");
    this.round = query.get("round"); // The scorecard's, if it is not the present one.
    this.owesScore = false; // The scorecard has fallen due, and waits for the player's finger to leave the page.
    if (news.scoring && show === "unit" && !query.get("show")) this.show = "score";
    this.draft = ""; // The open screen's fields, once the player has changed any.
    this.changes = 0; // Rises with each change that the site should draw for.
    this.touched = 0;
  }

  get query() {
    const { unit, offer, log, upto } = this;
    const scorecard = this.scoring ? { show: this.show, round: this.round } : {};
    return new URLSearchParams(Object.entries({ unit, offer, log, upto, ...scorecard }).filter(([, value]) => value));
  }

  get scoring() {
    return this.show === "score" || this.show === "ending";
  }

  get untouched() {
    return Date.now() - this.touched > HANDS_OFF_MS;
  }

  score({ show = "score", round = null } = {}) {
    this.change({ show, round, offer: null, draft: "", owesScore: false });
  }

  // Shows a scorecard that is owed, once the page is idle. Says whether it did.
  catchUp() {
    const due = this.owesScore && ["unit", "score"].includes(this.show) && this.untouched;
    if (due) this.score();
    return due;
  }

  // A tap that would leave the round's claims behind shows the scorecard instead. Says whether it did.
  scoreFirst(fields) {
    const sent = new URLSearchParams(fields);
    const show = !this.scoring && this.news.scoreFirst?.[sent.get("sends") ?? sent.get("offer")];
    if (show) this.score({ show });
    return Boolean(show);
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
    const idle = this.show === "unit" && this.untouched;
    if (news.waiting && this.show === "question") return;
    this.owesScore = Boolean(news.scoring) && (this.owesScore || !before.scoring) && !(this.scoring && !this.round);
    if (news.scoring && (acted || answered)) return this.score();
    if (this.catchUp()) return;
    // The other phone has played on. A player who is still counting keeps the round that they were counting.
    const later = news.round > before.round;
    if (this.scoring && !acted && !this.round && (later || (before.scoring && !news.scoring))) {
      return later && !this.untouched ? this.score({ round: before.round }) : this.pick(news.unit ?? this.unit);
    }
    if (!(acted || answered || (idle && news.unit !== before.unit))) return;
    if (answered && !acted && this.offer) return this.change({ show: "form" });
    if (this.show !== "unit" || this.offer || (news.unit && news.unit !== this.unit)) this.pick(news.unit ?? this.unit);
    if (news.offer) this.open(news.offer);
  }
}
