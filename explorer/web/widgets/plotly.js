// Loads plotly.js, and dresses a figure in the page's colours.

/**
 * @typedef {Record<string, any>} Trace
 * @typedef {{ data: Trace[], layout: Record<string, any> }} Figure
 * @typedef {(name: string) => string} Palette
 */

let address = "";

/** @param {string} url */
export function findPlotlyAt(url) {
  address = url;
}

export async function loadPlotly() {
  const page = /** @type {{ Plotly?: any }} */ (window);
  const tried = address;
  try {
    if (!page.Plotly) await import(tried);
  } catch (error) {
    address = `${tried}#`; // a browser remembers that a module failed, by its address
    throw error;
  }
  return page.Plotly;
}

/** Fills in each colour written as var(--name). @param {any} value @param {Palette} colourOf @returns {any} */
export function coloured(value, colourOf, key = "") {
  if (typeof value === "string") {
    return /color/.test(key) && value.startsWith("var(") ? colourOf(value.slice(4, -1)) : value;
  }
  if (Array.isArray(value)) {
    const data = !/color/.test(key) && typeof value[0] !== "object";
    return data ? value : value.map((item) => coloured(item, colourOf, key));
  }
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, coloured(v, colourOf, k)]));
}

/** @param {Figure["layout"]} given @param {Palette} colourOf @param {string} family @param {number} width */
export function themed(given, colourOf, family, width) {
  const { title: _, ...layout } = coloured(given, colourOf);
  const axis = (/** @type {Record<string, any>} */ own = {}) => ({
    fixedrange: true, automargin: true, zeroline: false, gridcolor: colourOf("--grid"),
    ...own,
    title: { standoff: 8, ...own.title },
  });
  const axes = new Set(["xaxis", "yaxis", ...Object.keys(layout).filter((key) => /^[xy]axis/.test(key))]);
  return {
    paper_bgcolor: colourOf("--paper"),
    plot_bgcolor: colourOf("--paper"),
    hoverlabel: { bgcolor: colourOf("--paper"), font: { color: colourOf("--text") }, namelength: -1 },
    dragmode: false,
    ...layout,
    font: { color: colourOf("--text"), family, size: 13, ...layout.font },
    width,
    margin: { l: 52, r: 12, t: 30, b: 44, ...layout.margin },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", traceorder: "normal", ...layout.legend },
    ...Object.fromEntries([...axes].map((key) => [key, axis(layout[key])])),
  };
}
