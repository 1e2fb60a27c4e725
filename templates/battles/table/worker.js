{% load static %}// Opens a battle's page without signal, from the copies that `battles/table/copies.js` keeps. The site always comes first.

const COPIES = "terminal";
const PATIENCE_MS = 5000;
const BATTLE = /\/battles\/[0-9a-f-]{36}\/$/;

async function siteOrCopy(request, path) {
  const copy = await caches.match(path, { cacheName: COPIES, ignoreVary: true });
  if (!copy) return fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  const reply = await Promise.race([fetch(request).catch(() => copy), late]);
  return reply.status < 500 ? reply : copy;
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") {
    // A copy may show a player's secrets.
    if (["{% url 'logout' %}", "{% url 'login' %}"].includes(path)) event.waitUntil(caches.delete(COPIES));
  } else if (request.mode === "navigate" ? BATTLE.test(path) : path.startsWith("{% get_static_prefix %}")) {
    event.respondWith(siteOrCopy(request, path));
  }
});
