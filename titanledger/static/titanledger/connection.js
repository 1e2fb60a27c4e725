// Talks to the site, one request at a time, so that answers are drawn in the order in which they were made.

const PATIENCE_MS = 10000;
const TROUBLES = {
  429: "Too many entries at once: waiting to send",
  500: "The site has a fault",
  503: "The site cannot save just now: taps are kept here",
};

export class Connection {
  // `work` makes the next request that is needed, and says whether to be called again at once.
  constructor(work) {
    this.work = work;
    this.trouble = "";
    this.working = false;
    this.woken = false;
    this.reading = null;
  }

  // With `urgent`, a read that is under way is given up, so that a tap never waits behind a slow poll.
  async wake({ urgent = false } = {}) {
    this.woken = true;
    if (urgent) this.reading?.abort();
    if (this.working) return;
    this.working = true;
    try {
      while (this.woken) {
        this.woken = false;
        if (await this.work()) this.woken = true;
      }
    } finally {
      this.working = false;
    }
  }

  // The site's reply, with the HTTP `status`. It has no `regions` if nothing is new, or if `trouble` says why not.
  async ask(url, { hashes, draft = "", body }) {
    const request = new AbortController();
    let late = false;
    const timer = setTimeout(() => ((late = true), request.abort()), PATIENCE_MS);
    this.reading = body ? null : request;
    try {
      // A draft may hold a secret, so it stays out of the address, which servers log.
      const headers = { "X-Regions": hashes.join(" ") || "none", "X-Draft": draft };
      const reply = await fetch(url, { method: body ? "POST" : "GET", body, headers, signal: request.signal });
      const drawn = reply.headers.has("X-Regions") ? await reply.json() : {};
      const otherwise = reply.status < 500 ? "Signed out, or not allowed: reload the page" : "The site is not answering";
      this.trouble = drawn.regions || reply.status === 204 ? "" : (TROUBLES[reply.status] ?? otherwise);
      return { ...drawn, status: reply.status };
    } catch {
      if (late || !request.signal.aborted) this.trouble = "No signal";
      return { status: 0 };
    } finally {
      clearTimeout(timer);
      this.reading = null;
    }
  }
}
