// What the hidden or returning tab of a room does, and focus in a challenge. All works without it.
(() => {
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (document.hidden && event.target.matches("[data-poll='']")) event.preventDefault();
  });

  // Someone whose phone fell asleep would seem to have gone.
  const stayAwake = () => document.querySelector("#here, #screen, [data-awake]") && navigator.wakeLock?.request("screen").catch(() => {});
  stayAwake();

  // Standings that no poll keeps fresh are drawn again after a while away, unless a name is half typed.
  const AWAY_MS = 60_000;
  let left = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return void (left = Date.now());
    stayAwake();
    const still = document.querySelector(".standings, .names, .invite") && !document.querySelector("[data-poll]:not(#here)");
    if (still && Date.now() - left > AWAY_MS && navigator.onLine && !document.querySelector("#name")?.value) location.reload();
  });

  // A new hand takes the focus as a whole, so that a spare Enter cannot answer it.
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "stage") return;
    scrollTo(0, 0);
    (target.querySelector("#next") ?? target.querySelector(".controls"))?.focus({ preventScroll: true });
  });
})();
