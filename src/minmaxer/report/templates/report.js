function lightSpots(root) {
  for (const row of root.querySelectorAll("[data-spots]")) {
    const spots = row.dataset.spots.split(" ");
    const light = (on) => {
      for (const mark of root.querySelectorAll("[data-spot]")) {
        mark.classList.toggle("lit", on && spots.includes(mark.dataset.spot));
      }
    };
    for (const event of ["mouseenter", "focusin"]) row.addEventListener(event, () => light(true));
    for (const event of ["mouseleave", "focusout"]) row.addEventListener(event, () => light(false));
  }
}

function makePlayer(figure) {
  const frames = JSON.parse(figure.dataset.frames);
  const slider = figure.querySelector("input"), play = figure.querySelector("[data-play]");
  let timer = null;
  const pause = () => {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  };
  const show = (number) => {
    slider.value = number;
    const [caption, ...paths] = frames[slider.value];
    figure.querySelector("output").textContent = caption;
    figure.querySelectorAll("[data-layer]").forEach((path, at) => path.setAttribute("d", paths[at]));
    if (slider.value === slider.max) pause();
  };
  play.addEventListener("click", () => {
    if (timer) return pause();
    if (slider.value === slider.max) show(0);
    play.textContent = "Pause";
    timer = setInterval(() => show(+slider.value + 1), 140);
  });
  for (const button of figure.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => { pause(); show(+slider.value + +button.dataset.step); });
  }
  slider.addEventListener("input", () => { pause(); show(slider.value); });
}

function offerChoices(section) {
  const dots = section.querySelectorAll(".scatter button");
  const rows = section.querySelectorAll(":scope > .gallery tbody tr");
  const choices = section.querySelectorAll(".choice");
  const pick = (picked) => {
    dots.forEach((dot, at) => {
      dot.setAttribute("aria-pressed", at === picked);
      rows[at].classList.toggle("picked", at === picked);
      choices[at].hidden = at !== picked;
    });
    choices[picked].querySelector("h2").scrollIntoView({ block: "nearest" });
  };
  dots.forEach((dot, at) => {
    for (const each of [dot, rows[at]]) each.addEventListener("click", () => pick(at));
  });
}

function enliven(root) {
  lightSpots(root);
  root.querySelectorAll(".choices").forEach(offerChoices);
  root.querySelectorAll("[data-frames]").forEach(makePlayer);
}

enliven(document);
