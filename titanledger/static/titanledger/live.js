// Listens to an event stream, which says only that there is news. While it is down, the page polls instead.

const POLL_MS = 1500;
const FIRST_WORD_MS = 5000;
const SILENCE_MS = 25_000; // The site repeats itself every 20 seconds, so a stream this quiet has died unnoticed.
const LONGEST_PAUSE_MS = 15_000;

// A page has one stream. This is its latest message while it is up, for any other script on the page.
export const heard = { message: null };

export class Live {
  // `wake` is called whenever there may be something to do, and should ask `mayHaveNews` before it makes a request.
  constructor(url, wake) {
    Object.assign(this, { url, wake, source: null, edition: null, timer: 0, failures: 0 });
  }

  start() {
    setInterval(this.wake, POLL_MS);
    for (const name of ["online", "offline"]) addEventListener(name, () => this.reopen());
    // A browser allows a plain HTTP site six connections in all, so a hidden tab gives its own back.
    document.addEventListener("visibilitychange", () => this.reopen());
    this.open();
  }

  mayHaveNews(drawn) {
    return !document.hidden && this.edition !== drawn;
  }

  reopen() {
    this.open();
    this.wake();
  }

  open() {
    this.close();
    if (document.hidden) return;
    this.source = new EventSource(this.url);
    this.source.onerror = () => this.fail();
    this.source.onmessage = ({ data }) => {
      heard.message = JSON.parse(data);
      Object.assign(this, { edition: heard.message.edition, failures: 0 });
      this.after(SILENCE_MS, () => this.fail());
      this.wake();
    };
    this.after(FIRST_WORD_MS, () => this.fail());
  }

  // The pauses grow, and differ, so that a hall's phones do not all come back at once.
  fail() {
    this.close();
    this.after(Math.min(LONGEST_PAUSE_MS, POLL_MS * 2 ** this.failures++) * (0.5 + Math.random() / 2), () => this.open());
  }

  close() {
    clearTimeout(this.timer);
    this.source?.close();
    this.edition = null;
    heard.message = null;
  }

  after(ms, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
