// The things to drag in a figure. Each snaps to the positions that Python computed a frame for.
import { element } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const LEAPS = { PageDown: -5, PageUp: 5, Home: -Infinity, End: Infinity };

const clamp = (index, values) => Math.max(0, Math.min(values.length - 1, index));
const spoken = (value) => Number(value.toPrecision(4));

function nearest(values, target) {
  const gaps = values.map((value) => Math.abs(value - target));
  return gaps.indexOf(Math.min(...gaps));
}

/** Lays the handles over the chart, and returns a function that places them for a frame. */
export function addHandles(container, view, { handles, readouts, start }, onMove) {
  const axes = handles.flatMap(({ x, y }) => [x, y]);
  // The frame's number has a digit for each axis of each handle, and the last changes fastest.
  const strides = axes.map((_, at) => axes.slice(at + 1).reduce((n, { length }) => n * length, 1));
  const digits = (frame) => axes.map((values, at) => Math.floor(frame / strides[at]) % values.length);
  let indices = digits(start);
  const frame = () => indices.reduce((sum, index, at) => sum + index * strides[at], 0);

  function toPixels(axis, value) {
    const [left, top] = view.origin();
    const offset = axis === "x" ? left + view.padding().left : top + view.padding().top;
    return offset + view.scale(axis)(value);
  }

  function makeHandle({ label, x, y }, at) {
    const knob = element("div", { className: "figure-handle", tabIndex: 0, role: "slider" });
    const [i, j] = [2 * at, 2 * at + 1];
    const main = x.length > 1 ? i : j;
    const free = x.length > 1 && y.length > 1;
    knob.ariaLabel = `${label}: drag it, or use the arrow keys`;
    knob.ariaValueMin = axes[main][0];
    knob.ariaValueMax = axes[main].at(-1);
    knob.ariaOrientation = main === i ? "horizontal" : "vertical";
    knob.style.cursor = free ? "move" : main === i ? "ew-resize" : "ns-resize";

    function moveTo(column, row) {
      const before = frame();
      [indices[i], indices[j]] = [clamp(column, x), clamp(row, y)];
      if (frame() !== before) onMove(frame());
    }

    function place() {
      const [atX, atY] = [x[indices[i]], y[indices[j]]];
      knob.style.translate = `${toPixels("x", atX)}px ${toPixels("y", atY)}px`;
      knob.ariaValueNow = axes[main][indices[main]];
      const where = free ? [atX, atY] : [axes[main][indices[main]]];
      knob.ariaValueText = `${where.map(spoken).join(", ")}. ${readouts[frame()]}`;
    }

    knob.onpointerdown = (down) => {
      if (down.button) return;
      knob.setPointerCapture(down.pointerId);
      // By the distance moved, so that a finger beside the centre does not make the handle jump.
      const from = [toPixels("x", x[indices[i]]), toPixels("y", y[indices[j]])];
      const [columns, rows] = [x.map((v) => toPixels("x", v)), y.map((v) => toPixels("y", v))];
      // A slide is enlarged to fit the screen.
      const scale = knob.getBoundingClientRect().width / knob.offsetWidth;
      knob.onpointermove = ({ pageX, pageY }) =>
        moveTo(
          nearest(columns, from[0] + (pageX - down.pageX) / scale),
          nearest(rows, from[1] + (pageY - down.pageY) / scale),
        );
    };
    knob.onlostpointercapture = () => (knob.onpointermove = null);
    knob.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      const leap = LEAPS[event.key];
      if (!(arrow || leap) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const along = leap ?? arrow[0] + arrow[1];
      const [across, up] = free && arrow ? arrow : main === i ? [along, 0] : [0, along];
      moveTo(indices[i] + across, indices[j] + up);
    };
    container.closest(".slider-figure").querySelector(".slider-controls").before(knob);
    return place;
  }

  const placers = handles.map(makeHandle);
  function placeAll(shown = frame()) {
    indices = digits(shown);
    placers.forEach((place) => place());
  }
  placeAll();
  return placeAll;
}
