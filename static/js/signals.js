// The rehearsal on a touch screen: a tap on the felt hits, and a wave across it stands.
// Each presses its button, so the buttons' own guards hold. All works without it.
(() => {
  const TAP = { px: 12, ms: 500 };
  const WAVE_PX = 50;
  const SAME_SIGNAL_MS = 700; // People tap twice, and wave to and fro, to mean it once.

  let stroke = null;
  let lastEnded = -Infinity;
  let fingerOnFelt = false;

  addEventListener("pointerdown", (event) => {
    const { clientX: x, clientY: y, timeStamp: at } = event;
    fingerOnFelt = event.pointerType !== "mouse" && !!event.target.closest(".felt");
    stroke = event.isPrimary && fingerOnFelt ? { x, y, at, across: 0, down: 0, early: isWaiting() } : null;
  });

  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!stroke) return;
    stroke.across = Math.max(stroke.across, Math.abs(clientX - stroke.x));
    stroke.down = Math.max(stroke.down, Math.abs(clientY - stroke.y));
  });

  addEventListener("pointercancel", () => (stroke = null));

  addEventListener("pointerup", ({ timeStamp }) => {
    if (!stroke) return;
    const { at, across, down, early } = stroke;
    const repeats = at - lastEnded < SAME_SIGNAL_MS;
    [stroke, lastEnded] = [null, timeStamp];
    const tapped = Math.max(across, down) < TAP.px && timeStamp - at < TAP.ms;
    const waved = across > WAVE_PX && across > down;
    if (repeats || !(tapped || waved)) return;
    if (early) return askToWait();
    const buttons = tapped ? ["#move-hit"] : ["#move-stand", "#move-decline"];
    document.querySelector(`:is(${buttons}):enabled`)?.click();
  });

  // Here a finger on the felt is a signal, and must not also skip ahead as it does at other tables.
  addEventListener("click", (event) => fingerOnFelt && event.target.closest(".felt") && event.stopPropagation(), true);

  function isWaiting() {
    return document.querySelector(".controls").getAnimations({ subtree: true }).some(isArrival);
  }

  function isArrival(motion) {
    return motion.animationName === "arrive";
  }

  function askToWait() {
    const note = document.querySelector(".not-yet");
    if (!note) return;
    note.hidden = false;
    setTimeout(() => (note.hidden = true), 1200);
  }
})();
