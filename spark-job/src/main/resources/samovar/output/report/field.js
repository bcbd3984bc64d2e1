// The field: a heat map or a line for each view, the time slider, and the value under the pointer.
const VOID_LEVEL = 0xffff;
const ROOM = { left: 72, below: 50, top: 8, right: 22 };
const bins = (ruler) => ruler.edges.length - 1;
const ends = (ruler) => [ruler.edges[0], ruler.edges.at(-1)];
const centre = (ruler, bin) => (ruler.edges[bin] + ruler.edges[bin + 1]) / 2;

/** The frame on show: its values for each view, and the range of the colours or the line. */
const onShow = { values: [], range: [0, 1] };

/** Undoes the packing that Film.java describes. */
async function unpack(frame) {
  const packed = Uint8Array.from(atob(frame.levels), (letter) => letter.charCodeAt(0));
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());
  const all = new Float64Array(planes.length / 2);
  for (let at = 0, level = 0; at < all.length; at++) {
    level = (level + (planes[at] << 8) + planes[all.length + at]) & 0xffff;
    all[at] = level === VOID_LEVEL ? NaN : frame.low + ((frame.high - frame.low) * level) / (VOID_LEVEL - 1);
  }
  let end = 0;
  return data.views.map((view) => all.subarray(end, (end += bins(view.across) * bins(view.up))));
}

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

function colour(value) {
  if (Number.isNaN(value)) return data.void;
  const [min, max] = onShow.range;
  const shades = data.palette.length;
  return data.palette[Math.max(0, Math.min(shades - 1, Math.floor((shades * (value - min)) / (max - min))))];
}

function valueAt(n, x, y) {
  const { across, up } = data.views[n];
  return onShow.values[n][up.binOfPixel[y] * bins(across) + across.binOfPixel[x]];
}

/** Says what is under the pointer, with no more digits than the frame's levels hold. */
function point(n, event) {
  const { across, up, isLine } = data.views[n];
  const area = event.currentTarget.getBoundingClientRect();
  const pixel = (ruler, share) => Math.max(0, Math.min(Math.floor(share * ruler.binOfPixel.length), ruler.binOfPixel.length - 1));
  const x = pixel(across, (event.clientX - area.left) / area.width);
  const y = pixel(up, (area.bottom - event.clientY) / area.height);
  const place = (ruler, at) => `${ruler.axis} = ${measure(centre(ruler, ruler.binOfPixel[at]), units.length)}`;
  const value = valueAt(n, x, y);
  const { low, high } = data.frames[$("slider").value];
  const digits = Math.floor(Math.log10(Math.abs(value) || 1)) + 1 - Math.ceil(Math.log10((high - low) / VOID_LEVEL));
  const reading = Number.isNaN(value) ? "void" : number(value, Math.max(1, Math.min(12, digits)));
  $("pointer").replaceChildren(element("b", reading), ` at ${place(across, x)}${isLine ? "" : ", " + place(up, y)}`);
}

/** Makes a view's panel, and returns what redraws it. */
function panel(view, n) {
  const { across, up, isLine } = view;
  const [width, height] = [across.binOfPixel.length, isLine ? 360 : up.binOfPixel.length];
  const figure = element("figure", element("figcaption", view.caption));
  $("panels").append(figure);
  const drawMap = (plot) => paint(plot, width, height, (x, y) => colour(valueAt(n, x, y)));
  const drawVoid = (plot) => paint(plot, width, 1, (x) => (Number.isNaN(valueAt(n, x, 0)) ? data.void : 0xffffff));
  const line = () => [across.edges.slice(1).map((_, bin) => centre(across, bin)), gapped(onShow.values[n])];
  const plot = new uPlot(
    {
      width: ROOM.left + width + ROOM.right,
      height: ROOM.top + height + ROOM.below,
      padding: [ROOM.top, ROOM.right, 0, 0],
      legend: { show: false },
      cursor: { drag: { x: false }, points: { show: false } },
      scales: {
        x: { time: false, range: () => ends(across) },
        y: { range: () => (isLine ? padded(...onShow.range) : ends(up)) },
      },
      axes: [
        axis(labelled(across.axis, units.length), { size: ROOM.below - 20, space: 48 }),
        isLine
          ? axis(units.quantity, { size: fitLabels })
          : axis(labelled(up.axis, units.length), { size: ROOM.left - 20 }),
      ],
      series: [{}, isLine ? { stroke: "#bc3754", width: 2 } : { paths: () => null, points: { show: false } }],
      hooks: isLine ? { drawClear: [drawVoid] } : { draw: [drawMap] },
    },
    isLine ? line() : [ends(across), ends(up)],
    figure,
  );
  plot.over.addEventListener("pointermove", (event) => point(n, event));
  plot.over.addEventListener("pointerleave", describeFrame);
  return () => plot.setData(isLine ? line() : plot.data);
}

/** Makes the colour bar, and returns what redraws it. */
function colourBar() {
  const rows = data.views.filter((_, n) => n % 2 === 0).map((view) => view.up.binOfPixel.length);
  const between = (rows.length - 1) * (ROOM.top + ROOM.below + 30);
  const plot = new uPlot(
    {
      width: 104,
      height: 2 * ROOM.top + Math.max(200, between + rows.reduce((a, b) => a + b)),
      padding: [ROOM.top, 0, ROOM.top, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false }, y: { range: () => onShow.range } },
      axes: [{ show: false }, axis(units.quantity, { side: 1, size: 66, space: 40 })],
      series: [{}, { paths: () => null, points: { show: false } }],
      hooks: { draw: [(bar) => paint(bar, 1, data.palette.length, (x, y) => data.palette[y])] },
    },
    [[0, 1], [0, 1]],
    $("bar"),
  );
  if (onShow.values.some((values) => values.some(Number.isNaN))) {
    const key = Object.assign(element("span"), { className: "key" });
    key.style.background = css(data.void);
    $("bar").append(element("small", key, "void"));
  }
  return () => plot.setData(plot.data);
}

function describeFrame() {
  const { low, high } = data.frames[$("slider").value];
  $("pointer").textContent = `From ${number(low)} to ${number(high)}. Point at the field to read a value.`;
}

function showField() {
  const { frames } = data;
  $("no-field").hidden = frames.length > 0 || result.status !== "ok";
  if (frames.length === 0) return;
  const slider = $("slider");
  const whole = holding(Math.min(...frames.map((frame) => frame.low)), Math.max(...frames.map((frame) => frame.high)));
  let redraws = null;

  async function show() {
    const chosen = slider.value;
    const frame = frames[chosen];
    const values = await unpack(frame);
    if (chosen !== slider.value) return;
    Object.assign(onShow, { values, range: $("rescale").checked ? holding(frame.low, frame.high) : whole });
    redraws ??= [...data.views.map(panel), ...(data.views[0].isLine ? [] : [colourBar()])];
    redraws.forEach((redraw) => redraw());
    $("moment").textContent = `t = ${measure(frame.time, units.time)}, step ${frame.step}`;
    describeFrame();
  }

  let timer = null;
  function play() {
    timer = timer === null ? setInterval(advance, 150) : (clearInterval(timer), null);
    $("play").textContent = timer === null ? "Play" : "Pause";
  }
  function advance() {
    slider.value = (slider.valueAsNumber + 1) % frames.length;
    show();
    if (slider.value === slider.max) play();
  }

  slider.max = frames.length - 1;
  slider.value = slider.max;
  // A last frame that spans little of the run's range would open as one colour.
  $("rescale").checked = frames.at(-1).high - frames.at(-1).low < (whole[1] - whole[0]) / 2;
  slider.addEventListener("input", show);
  $("rescale").addEventListener("change", show);
  $("play").addEventListener("click", play);
  $("controls").hidden = frames.length === 1 && result.status === "ok";
  $("field").hidden = false;
  show();
}
