// Asks the site how far this player's slow work has got: an import, an export, odds or a report.

const ASK_MS = 500;

// Calls `show` with words and, where they are known, `done` and `total`; or with null while nothing is waiting.
// Gives a function that stops it.
export function followProgress(show) {
  let stopped = false;
  async function ask() {
    if (stopped) return;
    const reply = await fetch(document.body.dataset.progress).catch(() => null);
    const wait = reply?.status === 200 ? await reply.json().catch(() => null) : null;
    if (stopped) return;
    show(wait && { ...wait, words: wait.ahead ? `Waiting for ${wait.ahead} ahead of you…` : wait.doing });
    setTimeout(ask, ASK_MS);
  }
  ask();
  return () => (stopped = true);
}
