package samovar.hotspot;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A grid for a package: even over the chip, with lines on its blocks' edges, and ever coarser away from it. */
final class PackageGrid {
    /** The chip has at least so many cells across, whatever HotSpot's grid is. */
    private static final int LEAST_CELLS = 96;

    /** A cell is wider than the chip's by this share of its distance from the chip. */
    private static final double GROWTH = 0.25;

    /** A block's edge gets no line of its own within this share of a cell from another. */
    private static final double CROWDED = 1 / 3.0;

    private static final int LEAST_CELLS_IN_A_DIE = 4;

    private final ChipPackage chip;
    private final double dx;
    private final double dy;

    PackageGrid(ChipPackage chip, int rows, int columns) {
        this.chip = chip;
        this.dx = chip.chip().width() / Math.max(LEAST_CELLS, columns);
        this.dy = chip.chip().height() / Math.max(LEAST_CELLS, rows);
    }

    List<Double> x() {
        return across(Rectangle::west, Rectangle::east, dx);
    }

    List<Double> y() {
        return across(Rectangle::south, Rectangle::north, dy);
    }

    /** Thin near the layers that have power. */
    List<Double> z() {
        List<Slab> slabs = chip.slabs();
        int[] powered = IntStream.range(0, slabs.size())
                .filter(n -> slabs.get(n).isPowered())
                .toArray();
        double low = chip.floor(powered[0]);
        double high = chip.floor(powered[powered.length - 1] + 1);
        List<Double> edges = new ArrayList<>(List.of(0.0));
        for (int n = 0; n < slabs.size(); n++) {
            double most = slabs.get(n).thickness() / (slabs.get(n).isPowered() ? LEAST_CELLS_IN_A_DIE : 1);
            double finest = Math.min(most, 0.5 * Math.min(dx, dy));
            divide(
                    edges,
                    chip.floor(n + 1),
                    z -> Math.min(most, Math.max(finest, 0.5 * Math.min(dx, dy) + GROWTH * distance(z, low, high))));
        }
        return edges;
    }

    private List<Double> across(ToDoubleFunction<Rectangle> low, ToDoubleFunction<Rectangle> high, double cell) {
        NavigableSet<Double> lines = new TreeSet<>();
        chip.slabs()
                .forEach(slab ->
                        lines.addAll(List.of(low.applyAsDouble(slab.outline()), high.applyAsDouble(slab.outline()))));
        chip.slabs().stream()
                .filter(Slab::showsBlocks)
                .flatMap(slab -> slab.blocks().stream().map(slab.plan()::place))
                .flatMap(block -> Stream.of(low.applyAsDouble(block), high.applyAsDouble(block)))
                .filter(edge -> lines.subSet(edge - CROWDED * cell, edge + CROWDED * cell)
                        .isEmpty())
                .forEachOrdered(lines::add);
        List<Double> edges = new ArrayList<>(List.of(lines.first()));
        double from = low.applyAsDouble(chip.chip());
        double to = high.applyAsDouble(chip.chip());
        lines.tailSet(lines.first(), false)
                .forEach(line -> divide(edges, line, at -> cell + GROWTH * distance(at, from, to)));
        return edges;
    }

    private static double distance(double at, double from, double to) {
        return Math.max(0, Math.max(from - at, at - to));
    }

    /** Carries the edges on to an end, in cells that are no wider than a function of their place allows. */
    private static void divide(List<Double> edges, double end, DoubleUnaryOperator width) {
        double start = edges.get(edges.size() - 1);
        // Walks in tenths of a cell, and then takes every so many of those steps.
        List<Double> steps = new ArrayList<>(List.of(start));
        for (double at = start; at < end; steps.add(at)) {
            at += 0.1 * width.applyAsDouble(at);
        }
        int last = steps.size() - 1;
        double length = last - (steps.get(last) - end) / (steps.get(last) - steps.get(last - 1));
        int cells = (int) Math.ceil(0.1 * length - 1e-6);
        for (int n = 1; n < cells; n++) {
            double place = length * n / cells;
            double before = steps.get((int) place);
            double edge = before + (place - (int) place) * (steps.get((int) place + 1) - before);
            edges.add(Math.round(edge * 1e12) / 1e12);
        }
        edges.add(end);
    }
}
