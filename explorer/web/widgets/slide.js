// A chart as a file for a slide: 16 by 9, dark on white, with its title, whatever the screen shows.

import { element } from "../dom.js";
import { coloured, loadPlotly, themed } from "./plotly.js";

const [WIDTH, HEIGHT] = [960, 540];
const FAMILY = "Arial, Helvetica, sans-serif"; // the page's own font does not travel with the file
const TITLE_LINE = /\S.{0,57}(?=\s|$)|\S{58}/g;

/** @param {{ name: string, figure: import("./plotly.js").Figure }} chart @param {string} format @param {HTMLElement} within */
export async function saveSlide({ name, figure }, format, within) {
  const Plotly = await loadPlotly();
  const swatch = within.appendChild(element("span", { hidden: "", style: "color-scheme: light; --text: #222; --paper: #fff" }));
  const colourOf = (/** @type {string} */ colour) => {
    swatch.style.color = `var(${colour})`;
    return getComputedStyle(swatch).color;
  };
  const [data, layout] = [coloured(figure.data, colourOf), themed(figure.layout, colourOf, FAMILY, WIDTH)];
  swatch.remove();
  const lines = String(figure.layout.title?.text ?? "").match(TITLE_LINE) ?? [];
  const text = lines.map((line) => line.replaceAll("&", "&amp;").replaceAll("<", "&lt;")).join("<br>");
  Object.assign(layout, {
    height: HEIGHT,
    font: { ...layout.font, size: 16 },
    title: { text, font: { size: 22, weight: 700 }, x: 0.025, y: 1 - 42 / HEIGHT, yanchor: "auto" },
    legend: { ...layout.legend, x: 0, font: { size: 15 } },
    margin: { l: 84, r: 40, t: 76 + 30 * lines.length, b: 76 },
  });
  await Plotly.downloadImage(structuredClone({ data, layout }), { format, filename: name, width: WIDTH, height: HEIGHT, scale: format === "png" ? 2 : 1 });
}
