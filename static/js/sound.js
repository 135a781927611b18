// Cards, chips and results, made from noise and a few notes. Silent until a board has class "sound".
(() => {
  const RESULTS = {
    win: { notes: [523, 659, 784], buzz: [20, 60, 20] },
    blackjack: { notes: [523, 659, 784, 1047, 1319], buzz: [20, 50, 20, 50, 60] },
    push: { notes: [440, 440], buzz: [15] },
    lose: { notes: [294, 220], buzz: [50] },
    best: { notes: [784, 1047, 784, 1047, 1319, 1568], buzz: [20, 50, 20, 50, 60] },
  };
  let audio;
  let due = [];

  function fading(source, start, seconds, loudness) {
    const gain = new GainNode(audio, { gain: 0 });
    gain.gain.setValueAtTime(0, start);
    gain.gain.linearRampToValueAtTime(loudness, start + 0.004);
    gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    source.connect(gain).connect(audio.destination);
  }

  function noise(frequency, Q, seconds, loudness, after = 0) {
    const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
    buffer.getChannelData(0).forEach((_, place, samples) => (samples[place] = Math.random() * 2 - 1));
    const source = new AudioBufferSourceNode(audio, { buffer });
    const start = audio.currentTime + after;
    fading(source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q })), start, seconds, loudness);
    source.start(start);
  }

  function note(frequency, place) {
    const source = new OscillatorNode(audio, { type: "triangle", frequency });
    const start = audio.currentTime + place * 0.09;
    fading(source, start, 0.4, 0.12);
    source.start(start);
    source.stop(start + 0.4);
  }

  const card = () => noise(2400, 0.7, 0.11, 0.3);
  const chips = () => [0, 0.05].forEach((after) => noise(4200 - after * 9000, 9, 0.05, 1.2, after));

  function result(name) {
    RESULTS[name].notes.forEach(note);
    navigator.vibrate?.(RESULTS[name].buzz);
    if (name !== "push") chips();
  }

  function yourTurn() {
    [880, 1175].forEach(note);
    navigator.vibrate?.(80);
  }

  // When the element's own motion begins, and at once if it has none.
  function along(element, sound) {
    const wait = Math.max(0, ...element.getAnimations().map((motion) => motion.effect.getTiming().delay));
    const timer = setTimeout(() => (due = due.filter((each) => each.timer !== timer), sound()), wait);
    due.push({ timer, sound });
  }

  // A browser lets sound begin only from a tap or a key.
  document.addEventListener("click", ({ target }) => {
    const switchedOn = target.closest("#sound")?.value === "on";
    if (!switchedOn && !document.querySelector(".sound")) return;
    (audio ??= new AudioContext()).resume();
    if (switchedOn || target.closest("[data-tap], .rack input")) chips();
  }, true);

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    const felt = target.closest(".sound") && target.querySelector(".felt:not(.l0)");
    if (!audio || !felt) return;
    if (felt.querySelector(".placed")) chips();
    felt.querySelectorAll(":is(.slides, .flips):not(.close-up *, .unsplit *)").forEach((each) => along(each, card));
    const name = felt.querySelector(".new-best") ? "best" : felt.dataset.result;
    if (name) along(felt.querySelector(".message"), () => result(name));
    else if (target.matches(".friends-table[data-unasked]:has(#move-hit)")) along(felt.querySelector(".message"), yourTurn);
  });

  document.addEventListener("finished", () => {
    due.forEach(({ timer }) => clearTimeout(timer));
    due.at(-1)?.sound();
    due = [];
  });
})();
