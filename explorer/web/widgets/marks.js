// Moves a drawn chart's marks to new values. Plotly.react and Plotly.animate both work out the whole
// layout again, which is four fifths of their time; this runs only the steps that depend on the points.
// It reaches into plotly.js, so a browser test holds its result against a fresh drawing.

/** @import { Figure, Trace } from "./plotly.js" */

/**
 * What a figure is apart from its points. While that stays the same, its marks can be moved.
 * Null for a figure whose axes depend on its points, or that has error bars, which moving would lose.
 * @param {Figure} figure
 */
export function frameOf({ data, layout }) {
  const plain = (/** @type {Trace} */ trace) => ["scatter", "bar"].includes(trace.type) && !trace.xaxis && !trace.yaxis
    && !trace.error_x && !trace.error_y && trace.x?.length && trace.x.every(Number.isFinite) && trace.y.every(Number.isFinite);
  if (!layout.xaxis?.range || !layout.yaxis?.range || !data.every(plain)) return null;
  return JSON.stringify({ ...layout, title: undefined, meta: undefined }) + JSON.stringify(data, (key, value) => (key && Array.isArray(value) ? [] : value));
}

/** @param {Trace} from @param {Trace} to */
function copyArrays(from, to) {
  for (const [key, value] of Object.entries(from)) {
    if (!to[key] || !value || typeof value !== "object") continue;
    if (Array.isArray(value)) to[key] = value;
    else copyArrays(value, to[key]);
  }
}

/** Gives false if plotly.js is not as expected inside. The chart must then be drawn afresh. @param {any} plot @param {Trace[]} data */
export function moveMarks(plot, data) {
  try {
    const layout = plot._fullLayout;
    plot.data = data;
    plot.calcdata = data.map((given, index) => {
      const trace = plot._fullData[index];
      copyArrays(given, trace);
      Object.assign(trace, { _input: given, _length: Math.min(given.x.length, given.y.length), _extremes: {} });
      const points = trace._module.calc(plot, trace);
      Object.assign(points[0], { t: points[0].t ?? {}, trace });
      return points;
    });
    for (const kind of layout._modules) kind.crossTraceCalc(plot, layout._plots.xy, "xy");
    layout._basePlotModules[0].plot(plot);
    for (const kind of layout._modules) if (kind.name === "bar") kind.style(plot); // lines are styled as they are drawn
    layout._rehover?.();
    return true;
  } catch {
    return false;
  }
}
