// Flashes a deck's cards at the chosen pace. Without it they lie in a row, to be counted at leisure.
(() => {
  const DECK = 52;
  const felt = document.querySelector(".flashing");
  if (!felt) return;
  const board = felt.closest(".board");
  const flashes = [...felt.querySelectorAll("li")];
  const each = (1000 * felt.dataset.pace * felt.dataset.atOnce) / DECK;
  board.dataset.stage = "before";

  function show(place, began) {
    flashes[place - 1]?.classList.remove("showing");
    if (place < flashes.length) {
      flashes[place].classList.add("showing");
      setTimeout(() => show(place + 1, began), began + (place + 1) * each - performance.now());
      return;
    }
    board.dataset.stage = "after";
    board.querySelector("[name=timed]").disabled = false;
    document.getElementById("count").focus();
  }

  document.getElementById("start").addEventListener("click", () => {
    board.dataset.stage = "flashing";
    show(0, performance.now());
  }, { once: true });

  document.getElementById("own-pace").addEventListener("click", () => {
    delete board.dataset.stage;
    felt.querySelector(".flashes").focus();
  });
})();
