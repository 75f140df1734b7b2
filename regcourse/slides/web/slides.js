import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import { movable } from "./movable.js";

window.Reveal = Reveal; // the speaker's window looks for it

document.documentElement.classList.toggle("no-answers", new URLSearchParams(location.search).has("no-answers"));

// Figures are drawn first, because the view for printing copies the slides as they stand.
Promise.all([...document.querySelectorAll(".movable")].map(movable)).then(() =>
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 8,
    center: false,
    controls: false,
    hash: true,
    transition: "none",
    scrollActivationWidth: null,
    defaultTiming: 60, // any value turns on the speaker's pacing clock
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    plugins: [Notes],
  }),
);
