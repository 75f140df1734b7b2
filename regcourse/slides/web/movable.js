// One of the book's movable figures, drawn small and then enlarged, type and all, by the styles.
import { draw } from "../../practice/js/chart.js";
import { element, readData } from "../../practice/js/dom.js";

const [WIDTH, HEIGHT, LINE_OF_TEXT] = [440, 280, 34];

export async function movable(root) {
  const figure = readData(root);
  const { spec, values, readouts, start } = figure;
  const slider = root.querySelector("input");
  const height = HEIGHT - LINE_OF_TEXT * (root.closest(".body").querySelector("p") !== null);
  Object.assign(spec, { width: WIDTH, height, autosize: { type: "fit", contains: "padding" } });
  spec.signals.find(({ name }) => name === "room").value = WIDTH;
  root.style.setProperty("--width", `${WIDTH}px`);
  root.style.setProperty("--height", `${height}px`);

  const show = await draw(root.querySelector(".slider-chart"), figure, move);
  function move(frame) {
    // A line for each clause, so that the numbers stay put as they change.
    const clauses = readouts[frame].split(/\n|[.,;] (?=\p{L})(?![^(]*\))/u);
    root.querySelector("output").replaceChildren(...clauses.map((x) => element("span", {}, x)));
    if (slider) root.querySelector("b").textContent = values[frame];
    return show(frame);
  }
  if (slider) {
    slider.value = start;
    slider.oninput = () => move(slider.valueAsNumber);
  }
  await move(start);

  // After a drag, the keys and a presenter's remote go back to turning the slides.
  root.addEventListener("pointerup", () => setTimeout(() => document.activeElement.blur()));
  root.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Escape") event.target.blur();
  });
}
