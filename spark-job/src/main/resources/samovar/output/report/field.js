// The field: a heat map or a line for each view, the time slider, and the value under the pointer.
const VOID_LEVEL = 0xffff;
const bins = (ruler) => ruler.edges.length - 1;
const ends = (ruler) => [ruler.edges[0], ruler.edges.at(-1)];
const centre = (ruler, bin) => (ruler.edges[bin] + ruler.edges[bin + 1]) / 2;

/**
 * A field on show, in the elements whose ids begin with a prefix. It gets a frame, that frame's values for each view, and the
 * range of the colours or the line.
 */
const exhibit = (prefix, label) => ({ label, panels: $(`${prefix}panels`), bar: $(`${prefix}bar`), pointer: $(`${prefix}pointer`) });

/** Shows a frame whose values are unpacked. */
function display(onShow, frame, values, range) {
  Object.assign(onShow, { frame, values, range });
  onShow.redraws ??= [...data.views.map((view, n) => panel(onShow, view, n)), ...(data.views[0].isLine ? [] : [colourBar(onShow)])];
  onShow.redraws.forEach((redraw) => redraw());
  describeFrame(onShow);
}

/** The values of each view in a frame that FrameSampler.java has packed. */
async function unpack({ levels, low, high }) {
  const value = (level) => (level === VOID_LEVEL ? NaN : low + ((high - low) * level) / (VOID_LEVEL - 1));
  const all = Float64Array.from(await unpackLevels(levels), value);
  let end = 0;
  return data.views.map((view) => all.subarray(end, (end += bins(view.across) * bins(view.up))));
}

function valueAt(onShow, n, x, y) {
  const { across, up } = data.views[n];
  return onShow.values[n][up.binOfPixel[y] * bins(across) + across.binOfPixel[x]];
}

/** Says what is under the pointer. */
function point(onShow, n, event) {
  const { across, up, isLine } = data.views[n];
  const area = event.currentTarget.getBoundingClientRect();
  const pixel = (ruler, share) => Math.max(0, Math.min(Math.floor(share * ruler.binOfPixel.length), ruler.binOfPixel.length - 1));
  const x = pixel(across, (event.clientX - area.left) / area.width);
  const y = pixel(up, (area.bottom - event.clientY) / area.height);
  const place = (ruler, at) => `${ruler.axis} = ${measure(centre(ruler, ruler.binOfPixel[at]), units.length)}`;
  onShow.pointer.replaceChildren(element("b", reading(valueAt(onShow, n, x, y), onShow.frame, VOID_LEVEL)), ` at ${place(across, x)}${isLine ? "" : ", " + place(up, y)}`);
}

/** Makes a view's panel, and returns what redraws it. */
function panel(onShow, view, n) {
  const { across, up, isLine } = view;
  const [width, height] = [across.binOfPixel.length, isLine ? 360 : up.binOfPixel.length];
  const figure = element("figure", element("figcaption", view.caption));
  onShow.panels.append(figure);
  const drawMap = (plot) => paint(plot, width, height, (x, y) => shade(valueAt(onShow, n, x, y), onShow.range));
  const drawVoid = (plot) => paint(plot, width, 1, (x) => (Number.isNaN(valueAt(onShow, n, x, 0)) ? data.void : 0xffffff));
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
          ? axis(onShow.label, { size: fitLabels })
          : axis(labelled(up.axis, units.length), { size: ROOM.left - 20 }),
      ],
      series: [{}, isLine ? { stroke: "#bc3754", width: 2 } : { paths: () => null, points: { show: false } }],
      hooks: isLine ? { drawClear: [drawVoid] } : { draw: [drawMap] },
    },
    isLine ? line() : [ends(across), ends(up)],
    figure,
  );
  plot.over.addEventListener("pointermove", (event) => point(onShow, n, event));
  plot.over.addEventListener("pointerleave", () => describeFrame(onShow));
  return () => plot.setData(isLine ? line() : plot.data);
}

/** Makes the colour bar, and returns what redraws it. */
function colourBar(onShow) {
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
      axes: [{ show: false }, axis(onShow.label, { side: 1, size: 66, space: 40 })],
      series: [{}, { paths: () => null, points: { show: false } }],
      hooks: { draw: [(bar) => paint(bar, 1, data.palette.length, (x, y) => data.palette[y])] },
    },
    [[0, 1], [0, 1]],
    onShow.bar,
  );
  if (onShow.values.some((values) => values.some(Number.isNaN))) {
    const key = Object.assign(element("span"), { className: "key" });
    key.style.background = css(data.void);
    onShow.bar.append(element("small", key, "void"));
  }
  return () => plot.setData(plot.data);
}

function describeFrame(onShow) {
  const { low, high } = onShow.frame;
  onShow.pointer.textContent = `From ${number(low)} to ${number(high)}. Point at the field to read a value.`;
}

function showField() {
  const { frames } = data;
  $("no-field").hidden = frames.length > 0 || result.status !== "ok";
  if (frames.length === 0) return;
  const slider = $("slider");
  const whole = holding(Math.min(...frames.map((frame) => frame.low)), Math.max(...frames.map((frame) => frame.high)));
  const onShow = exhibit("", units.quantity);

  async function show() {
    const chosen = slider.value;
    const frame = frames[chosen];
    const values = await unpack(frame);
    if (chosen !== slider.value) return;
    display(onShow, frame, values, $("rescale").checked ? holding(frame.low, frame.high) : whole);
    $("moment").textContent = `t = ${measure(frame.time, units.time)}, step ${frame.step}`;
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
