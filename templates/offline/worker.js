// Keeps one page, with the chart last opened, and its files. While there is a line, none of it is used.
const CACHE = "upcard-{{ edition }}";
const PAGE = "{% url 'offline:page' %}";
const FILES = [{% for file in files %}"{{ file }}", {% endfor %}];

async function keepPage(address) {
  const page = await fetch(address, { credentials: "omit" });
  // A 202 is "Working it out".
  if (page.status !== 200) throw new Error(`${address} answered ${page.status}`);
  await (await caches.open(CACHE)).put(PAGE, page);
}

async function install() {
  const earlier = await caches.match(PAGE);
  await (await caches.open(CACHE)).addAll(FILES);
  await keepPage(earlier?.url ?? PAGE);
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await registration.navigationPreload?.enable();
  await clients.claim();
}

async function openPage({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return caches.match(PAGE);
  }
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));

addEventListener("message", (event) => {
  const address = new URL(`${PAGE}?${event.data}`, location).href;
  event.waitUntil(caches.match(PAGE).then((kept) => kept?.url === address || keepPage(address)));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate" && request.method === "GET") event.respondWith(openPage(event));
  else if (FILES.includes(pathname)) event.respondWith(fetch(request).catch(() => caches.match(pathname)));
});
