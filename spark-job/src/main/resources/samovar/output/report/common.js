// What all parts of the page share. The user's words reach the page only as text nodes.
const data = JSON.parse(document.getElementById("data").textContent);
const { result, units } = data;
const $ = (id) => document.getElementById(id);

/** An axis that a case leaves out is a metre long. */
const FLOW_UNIT = ["W/m²", "W/m", "W"][data.cells.length - 1];

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** So many significant digits, less the zeros that end a fraction. */
function number(value, digits = 6) {
  if (!Number.isFinite(value)) return "–";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  return size !== 0 && (size < 1e-3 || size >= 1e7) ? rounded.toExponential() : String(rounded);
}

const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const labelled = (name, unit) => (unit ? `${name} (${unit})` : name);
const measure = (value, unit, digits) => `${number(value, digits)} ${unit}`.trim();
const css = (colour) => "#" + colour.toString(16).padStart(6, "0");

/** A range that holds both values and is never empty. One as narrow as the solver's rounding is drawn flat. */
function holding(low, high) {
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (high - low > 1e-11 * size) return [low, high];
  return size > 0 ? [low - size / 100, high + size / 100] : [-1, 1];
}

function padded(low, high) {
  const [min, max] = holding(low, high);
  return [min - (max - min) / 20, max + (max - min) / 20];
}

/** The options of a uPlot axis. Its ticks are 1, 2 or 5 times any power of ten. */
function axis(label, more) {
  return {
    label,
    labelSize: 20,
    font: "12px system-ui, sans-serif",
    labelFont: "13px system-ui, sans-serif",
    stroke: "#1f2933",
    grid: { stroke: "#eef1f4", width: 1 },
    ticks: { stroke: "#9aa5b1", width: 1, size: 5 },
    incrs: Array.from({ length: 61 }, (_, n) => [1, 2, 5].map((m) => Number(`${m}e${n - 30}`))).flat(),
    splits(plot, n, min, max, step) {
      const first = Math.ceil(min / step - 1e-9);
      return Array.from({ length: Math.floor(max / step + 1e-9) - first + 1 }, (_, k) => (first + k) * step);
    },
    values: (plot, ticks) => ticks.map((tick) => (tick === null ? "" : number(tick, 13))),
    ...more,
  };
}

/** The room that an upright axis needs for its labels. */
const fitLabels = (plot, labels) => 14 + 7.5 * Math.max(4, ...(labels ?? []).map((label) => label.length));
