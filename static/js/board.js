// Nothing unseen or just arrived acts, on any board. All works without it.
//
// A button that must wait has the class "settling": it is drawn dim, and neither a finger nor a key
// presses it. Every other button acts.
(() => {
  const SEEN_MS = 250; // After the buttons appear. Nobody reacts sooner.
  const AFTER_PRESS_MS = { any: 350, forAnotherHand: 600, underFinger: 1300 };
  const FINGER_PX = 12;
  const CONTROL = ":is(.controls, .remark) :is(a, button), .rack label, .plaque a";

  const subjectOf = (element) => element.closest("[data-subject]")?.dataset.subject;
  const ending = (motion) => motion.effect.getComputedTiming().endTime !== Infinity;
  const motionsOf = (board) => board.getAnimations({ subtree: true }).filter(ending);
  const arrivals = (board) => motionsOf(board).filter((motion) => motion.animationName === "arrive");
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));

  function settle(control, until) {
    const latest = (control.settles = Promise.all([control.settles, until]));
    control.classList.add("settling");
    latest.then(() => control.settles === latest && control.classList.remove("settling"));
  }

  function finish(board) {
    for (const motion of motionsOf(board)) motion.finish();
    board.dispatchEvent(new Event("finished", { bubbles: true }));
  }

  let press = null;

  // A key presses a button by clicking it, so this is the one guard.
  document.addEventListener("click", (event) => {
    const { target, detail, clientX: x, clientY: y } = event;
    const control = target.closest(CONTROL);
    if (control?.matches(".settling")) {
      event.preventDefault();
      event.stopPropagation();
    } else if (control) {
      press = { id: control.id, subject: subjectOf(control), at: performance.now(), finger: detail && { x, y } };
      return;
    }
    // A tap where the buttons will be skips too, unless it is the second half of a double one.
    const meant = control || performance.now() - press?.at > AFTER_PRESS_MS.forAnotherHand;
    const board = target.closest(control ? ".controls" : meant ? ".felt, .controls" : ".felt")?.parentElement;
    if (!board || !(target.closest(".felt") || arrivals(board).length)) return;
    const skipped = arrivals(board).length;
    finish(board);
    // A repeat of that tap must not fall on a button that it has brought.
    for (const each of skipped && detail ? board.querySelectorAll(CONTROL) : []) {
      if (isUnder({ x, y }, each)) settle(each, pause(AFTER_PRESS_MS.underFinger));
    }
  }, true);

  // What would tell of the cards first lets them land.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-skips]")) finish(document.querySelector(".felt").parentElement);
  }, true);

  document.addEventListener("keydown", ({ key }) => {
    const board = document.querySelector(".boxed")?.parentElement;
    if (board && (key === " " || key === "Escape") && arrivals(board).length) finish(board);
  });

  // Chips are tapped in runs, and a poll is no doing of the player's.
  document.addEventListener("htmx:beforeRequest", ({ detail: { elt, target, xhr, requestConfig } }) => {
    if ((requestConfig.triggeringEvent?.submitter ?? elt).matches("[data-tap], [data-poll]")) return;
    const answered = (xhr.asked = new Promise((done) => xhr.addEventListener("loadend", done)));
    for (const control of target.querySelectorAll(CONTROL)) settle(control, answered);
  });

  document.addEventListener("htmx:afterSettle", ({ target, detail: { xhr } }) => {
    if (!target.querySelector(".controls") || !(xhr?.asked || target.matches("[data-unasked]"))) return;
    const seen = Promise.allSettled(arrivals(target).map((motion) => motion.finished)).then(() => pause(SEEN_MS));
    for (const control of target.querySelectorAll(CONTROL)) {
      settle(control, seen);
      if (press) settle(control, pause(press.at + waitAfterPress(control) - performance.now()));
    }
  });

  // What a repeat of the press would fall on waits longer, unless it would do just the same.
  function waitAfterPress(control) {
    const { any, forAnotherHand, underFinger } = AFTER_PRESS_MS;
    if (control.id && control.id === press.id) return subjectOf(control) === press.subject ? any : forAnotherHand;
    return press.finger && isUnder(press.finger, control) ? underFinger : any;
  }

  function isUnder({ x, y }, control) {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const near = (at, from, to) => from - FINGER_PX < at && at < to + FINGER_PX;
    return near(x, left, right) && near(y, top, bottom);
  }

  /* A count is typed on a number pad, with a key of our own for its sign. */

  const numberPads = () => document.querySelectorAll("[data-signed]").forEach((field) => (field.inputMode = "numeric"));
  document.addEventListener("htmx:afterSettle", numberPads);
  numberPads();

  document.addEventListener("click", ({ target }) => {
    const field = document.getElementById(target.closest("[data-minus]")?.dataset.minus);
    if (!field) return;
    field.value = /^[-−]/.test(field.value) ? field.value.slice(1) : `−${field.value.replace("+", "")}`;
    field.focus();
  });
})();
