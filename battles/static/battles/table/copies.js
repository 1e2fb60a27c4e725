// Keeps copies of the page and its files, which the service worker opens when there is no signal.
// Browsers allow neither over plain HTTP, where this does nothing.

const COPIES = "terminal";
const allowed = "serviceWorker" in navigator && "caches" in window;
let headers = null; // The page's own, once a first copy is kept.

// A copy is a convenience, so a failure to keep one is never shown.
const withCopies = (action) => allowed && caches.open(COPIES).then(action).catch(() => {});

// The page as it is drawn now, so that keeping it up to date costs no request.
export function keepCopy() {
  if (!headers) return;
  const html = `<!DOCTYPE html>${document.documentElement.outerHTML}`;
  withCopies((copies) => copies.put(location.pathname, new Response(html, { headers })));
}

export function startKeepingCopies(worker) {
  withCopies(async (copies) => {
    await navigator.serviceWorker.register(worker);
    const loaded = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
    const files = loaded.filter((path) => /\.(css|js|svg)$/.test(path));
    await copies.addAll([...new Set([location.pathname, ...files])]);
    headers = (await copies.match(location.pathname, { ignoreVary: true })).headers;
  });
}
