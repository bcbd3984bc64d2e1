package samovar.hotspot;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A grid for a package. It has lines on the blocks' edges, and is finest over small blocks and ever coarser away from the chip. */
final class PackageGrid {
    /** The chip has at least so many cells across, whatever HotSpot's grid is. */
    private static final int LEAST_CELLS = 16;

    /** Past so many of HotSpot's cells, large blocks get one more cell for every two of those. The field is smooth there. */
    static final int MOST_EVEN_CELLS = 128;

    /** A block has so many cells across, unless the chip would have more than the next at that rate. */
    private static final int CELLS_IN_A_BLOCK = 10;

    private static final int FINEST_CELLS = 200;
    private static final int CELLS_THROUGH_A_DIE = 6;

    /** A cell is wider than those of a block, or of the chip, by this share of its distance from there. */
    private static final double GROWTH = 0.22;

    /** A block's edge gets no line of its own within this share of the finest cell from another. */
    private static final double CROWDED = 0.5;

    /** A stretch of an axis, and the widest cell that it may have. Cells further off may be wider. */
    private record Demand(double from, double to, double width) {
        double at(double place) {
            return width + GROWTH * Math.max(0, Math.max(from - place, place - to));
        }
    }

    private final ChipPackage chip;

    PackageGrid(ChipPackage chip) {
        this.chip = chip;
    }

    /** In the place of so many of HotSpot's cells. */
    List<Double> x(int cells) {
        return across(Rectangle::west, Rectangle::east, cells);
    }

    List<Double> y(int cells) {
        return across(Rectangle::south, Rectangle::north, cells);
    }

    /** Every finer grid of HotSpot's gives a finer one, all over the chip. */
    private static int evenCells(int cells) {
        return Math.min(cells, (MOST_EVEN_CELLS + cells) / 2);
    }

    /** Thin near the layers that have power. */
    List<Double> z() {
        List<Slab> slabs = chip.slabs();
        double finest = Math.min(chip.chip().width(), chip.chip().height()) / FINEST_CELLS;
        List<Demand> dies = IntStream.range(0, slabs.size())
                .filter(n -> slabs.get(n).isPowered())
                .mapToObj(n -> new Demand(chip.floor(n), chip.floor(n + 1), finest))
                .toList();
        List<Double> edges = new ArrayList<>(List.of(0.0));
        for (int n = 0; n < slabs.size(); n++) {
            double most = slabs.get(n).thickness() / (slabs.get(n).isPowered() ? CELLS_THROUGH_A_DIE : 1);
            divide(edges, chip.floor(n + 1), z -> Math.min(most, narrowest(dies, z)));
        }
        return edges;
    }

    private List<Double> across(ToDoubleFunction<Rectangle> low, ToDoubleFunction<Rectangle> high, int cells) {
        double from = low.applyAsDouble(chip.chip());
        double to = high.applyAsDouble(chip.chip());
        double finest = (to - from) / Math.max(FINEST_CELLS, cells);
        NavigableSet<Double> lines = new TreeSet<>();
        Set<Demand> demands =
                new HashSet<>(Set.of(new Demand(from, to, (to - from) / Math.max(LEAST_CELLS, evenCells(cells)))));
        chip.slabs()
                .forEach(slab ->
                        lines.addAll(List.of(low.applyAsDouble(slab.outline()), high.applyAsDouble(slab.outline()))));
        List<Rectangle> blocks = chip.slabs().stream()
                .filter(Slab::showsBlocks)
                .flatMap(slab -> slab.blocks().stream().map(slab.plan()::place))
                .toList();
        for (Rectangle block : blocks) {
            double start = low.applyAsDouble(block);
            double end = high.applyAsDouble(block);
            demands.add(new Demand(start, end, Math.max(finest, (end - start) / CELLS_IN_A_BLOCK)));
            for (double edge : List.of(start, end)) {
                if (lines.subSet(edge - CROWDED * finest, edge + CROWDED * finest)
                        .isEmpty()) {
                    lines.add(edge);
                }
            }
        }
        List<Double> edges = new ArrayList<>(List.of(lines.first()));
        lines.tailSet(lines.first(), false).forEach(line -> divide(edges, line, at -> narrowest(demands, at)));
        return edges;
    }

    private static double narrowest(Collection<Demand> demands, double place) {
        return demands.stream().mapToDouble(demand -> demand.at(place)).min().orElseThrow();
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
