"""Measure each slide as a browser lays it out, in the slide's own 1280 by 720 pixels."""

import re

SMALLEST = 24  # 18 points on a slide of the usual 7.5 inches
SMALLEST_INDEX = 16  # subscripts and exponents

MEASURE = """([smallest, smallestIndex]) => [...document.querySelectorAll(".slides > section")].map((section, at) => {
  Reveal.slide(at);
  const slide = section.querySelector(".slide"), body = slide.querySelector(".body");
  const scale = Reveal.getScale(), faults = new Set();
  const within = (inner, outer, slack) => ["left", "top"].every((side) => inner[side] >= outer[side] - slack * scale)
    && ["right", "bottom"].every((side) => inner[side] <= outer[side] + slack * scale);
  const box = (element) => element.getBoundingClientRect();
  const room = box(slide.matches(".title") ? slide : body);
  const measureText = () => {
    const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const words = walker.currentNode.data.replaceAll("\\u200b", "").trim(), parent = walker.currentNode.parentElement;
      if (!words || parent.closest("script, .katex-mathml") || parent.getAttribute("opacity") === "0") continue;
      const chart = parent.closest(".slider-chart > svg");
      const enlarged = chart ? box(chart).width / chart.width.baseVal.value / scale : 1;
      const size = parseFloat(getComputedStyle(parent).fontSize) * enlarged;
      if (size < (parent.closest(".katex .mtight") ? smallestIndex : smallest) - 0.01) faults.add(`"${words}" is only ${size.toFixed(0)} pixels high`);
      const range = new Range();
      range.selectNode(walker.currentNode);
      const limit = chart ? box(chart) : body.contains(parent) ? room : box(slide);
      const drawn = box(chart ? parent : range);
      if (!within(drawn, limit, chart ? 4 : 12)) faults.add(`"${words.slice(0, 30)}" runs over the edge`);
    }
  };
  measureText();
  const slider = slide.querySelector("input");
  for (const value of slider ? [0, slider.max, slider.value] : []) {
    slider.value = value;
    slider.oninput();
    measureText();
  }
  for (const part of body.children) {
    if (!within(box(part), room, 1)) faults.add(`its body does not fit: it has ${Math.round(room.height / scale)} pixels of height and needs ${body.scrollHeight}`);
  }
  const images = [...slide.querySelectorAll("img")].map((image) => [image.getAttribute("src"), image.naturalWidth ? box(image).width / scale : 0]);
  return { line: section.dataset.line, faults: [...faults].slice(0, 3), images };
})"""


def open_lecture(page, path, query=""):
    page.goto(path.as_uri() + query)
    page.wait_for_selector(".reveal.ready")
    page.evaluate("Promise.all([...document.fonts].map((font) => font.load())).then(() => {})")


def smallest_type(svg, width):
    """matplotlib draws a text as outlines, scaled by its size in points over 100."""
    points = float(re.search(r'<svg [^>]*?width="([\d.]+)pt"', svg)[1])
    sizes = re.findall(r'<g [^>]*transform="[^"]*scale\(([\d.]+) -\1\)"', svg)
    return 100 * min(map(float, sizes)) * width / points


def layout_faults(page, path):
    faults = []
    for number, slide in enumerate(page.evaluate(MEASURE, [SMALLEST, SMALLEST_INDEX]), 1):
        for name, width in slide["images"]:
            if (size := smallest_type((path.parent / name).read_text(), width)) < SMALLEST:
                slide["faults"].append(f"its figure has type only {size:.0f} pixels high")
        faults += [f"slide {number} (line {slide['line']}): {each}" for each in slide["faults"]]
    return faults
