// Vega, in a bundle of its own. Charts arrive compiled, so Vega-Lite is not needed here, and nor
// are the maps, trees and other layouts that importing "vega" itself would bring.
import { transforms } from "vega-dataflow";
import * as encoding from "vega-encode";
import { parse } from "vega-parser";
import * as data from "vega-transforms";
import { View } from "vega-view";
import * as layout from "vega-view-transforms";
import { addHandles } from "./handles.js";

Object.assign(transforms, data, encoding, layout);

/** Draws the chart, keeps it as wide as its container, and returns a function to pick a frame. */
export async function draw(container, figure, onMove) {
  const { spec } = figure;
  const view = new View(parse(spec), { renderer: "svg", container });
  const fit = () => {
    const room = container.clientWidth;
    if (room) return view.signal("room", room).width(room).resize().runAsync();
  };
  await (fit() ?? view.runAsync()); // a slide that is not on show has no width
  const place = figure.handles && addHandles(container, view, figure, onMove);
  new ResizeObserver(() => fit()?.then(() => place?.())).observe(container);
  return (frame) => {
    place?.(frame);
    return view.signal("frame", frame).runAsync();
  };
}
