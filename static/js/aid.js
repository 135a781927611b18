// The hint's panel and the count's question, at one's own table. It works without any of it.
(() => {
  const room = document.getElementById("main");
  const byId = (id) => document.getElementById(id);

  // A reload must show this game, whichever another tab has opened since.
  history.replaceState(null, "", `${byId("table").querySelector(".games [aria-current]").href}`);

  room.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id === "aid") showAid();
    if (target.id !== "table") return;
    const aid = room.querySelector(".aid");
    const beside = aid && getComputedStyle(aid).position !== "absolute";
    if (beside && aid.dataset.aid === "hint") refreshHint(target);
    else closeAid();
  });

  // Not before the cards that it speaks of have landed.
  async function refreshHint(table) {
    await Promise.allSettled(table.querySelector(".message").getAnimations().map((motion) => motion.finished));
    if (table.isConnected && room.querySelector(".aid")) htmx.ajax("GET", byId("show-hint").href, { source: "#aid", target: "#aid" });
  }

  let back = null; // A phone's Back closes the panel, where it would leave the table.

  function showAid() {
    back ??= window.CloseWatcher && Object.assign(new CloseWatcher(), { onclose: closeAid });
    const aid = room.querySelector(".aid");
    byId("show-hint").ariaExpanded = aid.dataset.aid === "hint";
    if (!aid.contains(document.activeElement) && !room.querySelector(".controls:focus-within")) aid.focus();
  }

  function closeAid() {
    const aid = room.querySelector(".aid");
    const wasInside = aid?.contains(document.activeElement);
    aid?.remove();
    back?.destroy();
    back = null;
    if (wasInside) byId("show-hint").focus();
    byId("show-hint").ariaExpanded = false;
  }

  room.addEventListener("click", (event) => {
    if (!event.target.closest(".aid .close, .aids [aria-expanded=true]")) return;
    event.preventDefault();
    event.stopPropagation();
    closeAid();
  }, true);

  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    const question = room.querySelector(".remark form");
    if (room.querySelector(".aid") || !question) return closeAid();
    (question.matches(":only-child") ? question.parentElement : question).remove();
    byId("deal")?.focus();
  });
})();
