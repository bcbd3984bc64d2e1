// The viewer of a part: its controls, its keys and the reading under the pointer.
const MOST_KEYS = 200;
const HINT = "Drag to move or turn, scroll to zoom, and point to read.";

const materialName = (label) => (label === 0 ? "void" : (data.part.materials[label - 1] ?? `material ${label - 1}`));
const boundaryName = (mark) => data.part.boundaries[mark - 1]?.name ?? `boundary ${mark}`;

function swatch(background) {
  const made = Object.assign(element("span"), { className: "key" });
  made.style.background = background;
  return made;
}

function describeHit(voxels, hit) {
  const place = data.cells.map((_, a) => `${"xyz"[a]} = ${measure(hit.point[a], units.length, 4)}`).join(", ");
  const label = voxels.labels[hit.at];
  const words = [materialName(label), ...(hit.mark ? [`boundary ${boundaryName(hit.mark)}`] : [])];
  if (voxels.levels && label > 0) words.unshift(reading(voxels.temperature(hit.at), data.part.temperature, NO_TEMPERATURE));
  return [element("b", words.join(", ")), ` at ${place}`];
}

/** Lists the materials, each with a box that hides it, and the boundaries. */
function showKeys(voxels, redraw) {
  const present = [...new Set(voxels.labels)].sort((a, b) => a - b).slice(0, MOST_KEYS);
  for (const label of present) {
    const box = Object.assign(element("input"), { type: "checkbox", checked: true });
    box.addEventListener("change", () => redraw((voxels.hidden[label] = box.checked ? 0 : 1)));
    $("part-materials").append(element("label", label ? box : "", swatch(css(materialColour(label))), materialName(label)));
  }
  data.part.boundaries.forEach(({ name, note }, n) => {
    $("part-boundaries").append(element("span", swatch(css(boundaryColour(n + 1))), name, " ", element("i", note)));
  });
  if (voxels.levels) {
    const bar = swatch(`linear-gradient(to right, ${data.palette.map(css).join()})`);
    $("part-scale").append(element("span", `${units.quantity}: ${number(voxels.style.range[0])} `, bar, number(voxels.style.range[1])));
  }
}

/** Lets the pointer and the keyboard move a view. */
function steer(view, voxels, redraw) {
  const { surface } = view;
  const place = (event) => {
    const { left, bottom } = surface.getBoundingClientRect();
    return [Math.floor(event.clientX - left), Math.floor(bottom - event.clientY)];
  };
  let held = null;
  surface.tabIndex = 0;
  surface.addEventListener("pointerdown", (event) => {
    held = place(event);
    if (event.isTrusted) surface.setPointerCapture(event.pointerId);
  });
  for (const end of ["pointerup", "pointercancel"]) surface.addEventListener(end, () => (held = null));
  surface.addEventListener("pointermove", (event) => {
    const [x, y] = place(event);
    if (held) {
      view.drag(x - held[0], y - held[1]);
      held = [x, y];
      redraw();
    } else {
      const hit = view.hitAt(x, y);
      $("part-pointer").replaceChildren(...(hit ? describeHit(voxels, hit) : [HINT]));
    }
  });
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    view.zoom(event.deltaY < 0 ? 1.25 : 0.8, ...place(event));
    redraw();
  });
  surface.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: [-20, 0], ArrowRight: [20, 0], ArrowUp: [0, 20], ArrowDown: [0, -20] }[event.key];
    const factor = { "+": 1.25, "-": 0.8 }[event.key];
    if (move) view.drag(...move);
    else if (factor) view.zoom(factor, view.width / 2, view.height / 2);
    else return;
    event.preventDefault();
    redraw();
  });
}

/** The voxel that the slices first pass through: the hottest, or else the solid one nearest to the middle. */
function focus(voxels) {
  const middle = voxels.edges.map((edges, a) => interval(edges, voxels.centre[a]));
  const nearness = (at) => -Math.hypot(...voxels.cell(at).map((n, a) => (n - middle[a]) / voxels.counts[a]));
  const merit = voxels.levels ? (at) => voxels.temperature(at) : nearness;
  let [best, most] = [voxels.at(middle), -Infinity];
  voxels.labels.forEach((label, at) => {
    if (label > 0 && merit(at) > most) [best, most] = [at, merit(at)];
  });
  return voxels.cell(best);
}

/** `range` is that of the temperature's colours, if the part has one. */
async function showPart(range) {
  const voxels = await Voxels.unpack(data.part);
  const isSolid = data.cells.length === 3;
  const layers = focus(voxels);
  const state = { axis: isSolid ? 1 : 2, layer: 0, cut: true, stretch: false };
  voxels.style.range = range;
  $("part").hidden = false;
  const views = [new SliceView(voxels, state, $("part-flat"))];
  if (isSolid) views.push(new SolidView(voxels, state, $("part-solid")));

  function read() {
    state.axis = Number($("part-axis").value);
    Object.assign(state, { layer: layers[state.axis], cut: $("part-cut").checked, stretch: $("part-stretch").checked });
    Object.assign($("part-slice"), { max: voxels.counts[state.axis] - 1, value: state.layer });
    const [from, to] = voxels.edges[state.axis].subarray(state.layer);
    $("part-place").textContent = `${number(from, 5)} to ${measure(to, units.length, 5)}`;
    const [temperature, boundaries, grid] = ["heat", "marks", "grid"].map((name) => $(`part-${name}`).checked);
    Object.assign(voxels.style, { temperature, boundaries, grid });
    $("part-scale").hidden = !temperature;
    $("part-boundaries").hidden = !boundaries;
  }

  // While the user moves something, it is drawn once a frame, and coarsely.
  const stale = new Set();
  let settling;
  function redraw(...changed) {
    if (stale.size === 0) {
      requestAnimationFrame(() => {
        stale.forEach((view) => view.draw(3));
        stale.clear();
        clearTimeout(settling);
        settling = setTimeout(() => views[1]?.draw(1), 150);
      });
    }
    changed.forEach((view) => stale.add(view));
  }

  $("part-axis").value = state.axis;
  $("part-heat").checked = Boolean(voxels.levels);
  $("part-heat").nextSibling.textContent = ` ${capitalised(data.quantity)}`;
  $("part-marks").checked = $("part-grid").checked = !voxels.levels;
  const offered = { slicer: isSolid, solid: isSolid, heat: voxels.levels, stretch: data.cells.length > 1 };
  Object.entries(offered).forEach(([name, is]) => ($(`part-${name}`).closest("label, div, figure").hidden = !is));
  $("part-slice").addEventListener("input", () => (layers[state.axis] = $("part-slice").valueAsNumber));
  $("part-controls").addEventListener("input", () => (read(), redraw(...views)));
  $("part-axis").addEventListener("input", () => views[0].reset());
  $("part-reset").addEventListener("click", () => (views.forEach((view) => view.reset()), redraw(...views)));
  views.forEach((view) => steer(view, voxels, () => redraw(view)));
  showKeys(voxels, () => redraw(...views));
  if (data.cells.some((cells, a) => cells > voxels.counts[a])) {
    $("part-note").textContent =
      `Drawn in ${voxels.counts.slice(0, data.cells.length).join(" × ")} blocks of cells.` +
      (voxels.levels ? ` Each shows its highest ${data.quantity}.` : "");
  }
  read();
  views.forEach((view) => view.draw(1));
  $("part-pointer").textContent = HINT;
}
