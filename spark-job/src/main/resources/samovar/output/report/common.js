// What all parts of the page share. The user's words reach the page only as text nodes.
const data = JSON.parse(document.getElementById("data").textContent);
const { result, units } = data;
const $ = (id) => document.getElementById(id);

const IS_SPECIES = data.quantity === "concentration";

/** An axis that a case leaves out is a metre long. */
const FLOW_UNIT = (IS_SPECIES ? ["mol/s", "mol/(m s)", "mol/(m² s)"] : ["W", "W/m", "W/m²"])[data.axesLeftOut];
const FLOW = IS_SPECIES ? "flow" : "heat flow";
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function table(headings, rows) {
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  return element("table", row("th", headings), ...rows.map((cells) => row("td", cells)));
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
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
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

/** The pixels around a map. */
const ROOM = { left: 72, below: 50, top: 8, right: 22 };

/** Fills a plot's area with an image of so many pixels, counted from the lower left. */
function paint(plot, width, height, colourAt) {
  const image = new ImageData(width, height);
  const pixels = new DataView(image.data.buffer);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) pixels.setUint32(4 * ((height - 1 - y) * width + x), (colourAt(x, y) << 8) | 0xff);
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  plot.ctx.imageSmoothingEnabled = false;
  plot.ctx.drawImage(canvas, plot.bbox.left, plot.bbox.top, plot.bbox.width, plot.bbox.height);
}

/** The palette's colour for a value in a range. */
function shade(value, [min, max]) {
  const shades = data.palette.length;
  return Number.isNaN(value) ? data.void : data.palette[clamp(Math.floor((shades * (value - min)) / (max - min)), 0, shades - 1)];
}

/** A value with no more digits than so many levels from low to high hold. */
function reading(value, { low, high }, levels) {
  const digits = Math.floor(Math.log10(Math.abs(value) || 1)) + 1 - Math.ceil(Math.log10((high - low) / levels));
  return Number.isNaN(value) ? "void" : number(value, clamp(digits, 1, 12));
}

/** Undoes the packing that Levels.java describes. */
async function unpackLevels(text) {
  const packed = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());
  const levels = new Uint16Array(planes.length / 2);
  for (let at = 0, level = 0; at < levels.length; at++) {
    level = levels[at] = (level + (planes[at] << 8) + planes[levels.length + at]) & 0xffff;
  }
  return levels;
}
