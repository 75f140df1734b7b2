// One of the book's movable figures, drawn small and then enlarged, type and all, by the styles.
import { draw } from "../../practice/js/chart.js";
import { element, readData } from "../../practice/js/dom.js";

const [WIDTH, HEIGHT, LINE_OF_TEXT] = [440, 280, 34];

export async function movable(root, position) {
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
    // In the speaker's window the slide is a frame, and the room must see the figure move too.
    if (parent !== window) parent.opener?.postMessage({ movable: position, frame }, "*");
    return display(frame);
  }
  function display(frame) {
    // A line for each clause or term, so that the numbers stay put as they change.
    const clauses = readouts[frame].split(/\n|(?<=:) | (?=[=+] \p{L}|\()|[.,;] (?=\p{L})(?![^(]*\))/u);
    root.querySelector("output").replaceChildren(...clauses.map((x) => element("span", {}, x)));
    if (slider) [slider.value, root.querySelector("b").textContent] = [frame, values[frame]];
    return show(frame);
  }
  if (slider) slider.oninput = () => move(slider.valueAsNumber);
  addEventListener("message", ({ data }) => {
    if (data?.movable === position && readouts[data.frame] !== undefined) display(data.frame);
  });
  await display(start);

  // After a drag, the keys and a presenter's remote go back to turning the slides.
  root.addEventListener("pointerup", () => setTimeout(() => document.activeElement.blur()));
  root.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Escape") event.target.blur();
  });
}
