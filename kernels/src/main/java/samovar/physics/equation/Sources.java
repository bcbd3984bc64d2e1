package samovar.physics.equation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.Footprint;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.physics.model.ValueRange;

/** The heat that regions release. */
final class Sources {
    /** The step of the difference that gives a source's slope, as a share of T. */
    private static final double NUDGE = 0x1p-20;

    /** A region's source, in W/m³, or its power, in W. */
    private record Release(int region, Solid solid, Quantity watts, boolean isPower) {}

    /** Gives the values over a tile, where {@code heated} says which cells count. */
    @FunctionalInterface
    private interface TileValues {
        double[] of(Box tile, BitSet heated);
    }

    private final Chunk chunk;
    private final CellGeometry geometry;
    private final EquationFields fields;
    private final double reference;
    /** Formulas and files that never change, if other loads do. They are evaluated once, into a field. */
    private final List<Release> kept = new ArrayList<>();

    private final List<Release> others = new ArrayList<>();
    private @Nullable Expression keptLoad;

    Sources(CellGeometry geometry, HeatModel model, EquationFields fields, double reference) {
        this.chunk = geometry.chunk();
        this.geometry = geometry;
        this.fields = fields;
        this.reference = reference;
        boolean keeps = areWorthKeeping(model);
        for (int n = 0; n < model.regions().size(); n++) {
            Region region = model.regions().get(n);
            Quantity source = region.source();
            if (region.power() != null) {
                others.add(new Release(n, region.solid(), region.power(), true));
            }
            if (source != null) {
                boolean isKept = keeps && isPattern(source) && !source.dependsOn(Quantity.Variable.TIME);
                (isKept ? kept : others).add(new Release(n, region.solid(), source, false));
            }
        }
    }

    /** Whether loads are worked out again and again, and some source is a pattern in space. */
    static boolean areWorthKeeping(HeatModel model) {
        return Dependence.sources(model).anyMatch(Sources::isPattern)
                && (Dependence.of(model, Quantity.Variable.TIME).load()
                        || Dependence.of(model, Quantity.Variable.TEMPERATURE).load());
    }

    /** Sets the load to what the regions release, and adds to G if asked. It may overwrite the operator's residual. */
    void setLoad(Sampler sampler, ModelStatistics statistics, boolean withConductance) {
        if (keptLoad == null) {
            keptLoad = kept.isEmpty() ? Expression.of(0) : fields.fixedSources();
            if (!kept.isEmpty()) {
                chunk.assign(fields.fixedSources(), Expression.of(0));
                kept.forEach(release -> add(fields.fixedSources(), release, density(release, sampler), statistics));
            }
        }
        chunk.assign(fields.load(), keptLoad);
        for (Release release : others) {
            add(fields.load(), release, density(release, sampler), statistics);
            if (withConductance && release.watts.dependsOn(Quantity.Variable.TEMPERATURE)) {
                Expression falls = onHost(release, (tile, heated) -> falls(release, sampler, tile));
                add(fields.exchangeConductance(), release, falls, statistics);
                add(fields.load(), release, falls.times(fields.unknown()), statistics);
            }
        }
    }

    /** Evaluates what the regions release, for its faults alone. */
    void check(Sampler sampler) {
        Stream.concat(kept.stream(), others.stream()).forEach(release -> {
            if (Sampler.isUniform(release.watts)) {
                sampler.load(release.watts);
            } else {
                forEachTile(release, (tile, heated) -> values(release, sampler, tile, heated));
            }
        });
    }

    private static boolean isPattern(Quantity source) {
        return source.dependsOn(Quantity.Variable.SPACE) && !source.dependsOn(Quantity.Variable.TEMPERATURE);
    }

    private void add(Field field, Release release, Expression density, ModelStatistics statistics) {
        Expression volume = geometry.volumeIn(release.region);
        Expression share =
                release.isPower ? volume.over(Expression.of(statistics.regionVolume(release.region))) : volume;
        chunk.assign(
                field,
                field.plus(share.times(density)),
                geometry.footprint(release.region).bounds());
    }

    private Expression density(Release release, Sampler sampler) {
        return Sampler.isUniform(release.watts)
                ? Expression.of(sampler.load(release.watts))
                : onHost(release, (tile, heated) -> values(release, sampler, tile, heated));
    }

    /** Leaves values on a region's bounds in the operator's residual. */
    private Field onHost(Release release, TileValues values) {
        Field scratch = fields.operator().residual();
        forEachTile(release, (tile, heated) -> chunk.write(scratch, tile, values.of(tile, heated)));
        return scratch;
    }

    private void forEachTile(Release release, BiConsumer<Box, BitSet> visitor) {
        Footprint footprint = geometry.footprint(release.region);
        chunk.window().partsOf(footprint.bounds()).stream()
                .flatMap(part -> Chunk.tiles(part).stream())
                .toList()
                .parallelStream()
                .forEach(tile -> visitor.accept(
                        tile, footprint.solidCells(tile, geometry.materials().read(tile))));
    }

    private static double[] values(Release release, Sampler sampler, Box tile, BitSet heated) {
        Sampler.Values values = sampler.inCells(release.watts, ValueRange.FINITE, release.solid, tile);
        double[] counted = new double[tile.length()];
        heated.stream().forEach(at -> counted[at] = values.at(at));
        return counted;
    }

    /**
     * −∂q/∂T where that is positive, else 0: a source that rises with T would make the operator indefinite, so it stays
     * in the load. An error in the slope slows the iteration and does not move its limit.
     */
    private double[] falls(Release release, Sampler sampler, Box tile) {
        double[] here = chunk.read(fields.unknown(), tile);
        Arrays.setAll(here, at -> reference + here[at]);
        double[] above = new double[here.length];
        Arrays.setAll(above, at -> here[at] + NUDGE * Math.max(1, Math.abs(here[at])));
        Function<double[], Sampler.Values> evaluate = temperatures ->
                sampler.unchecked(temperatures).inCells(release.watts, ValueRange.FINITE, release.solid, tile);
        Sampler.Values atHere = evaluate.apply(here);
        Sampler.Values atAbove = evaluate.apply(above);
        double[] falls = new double[here.length];
        for (int at = 0; at < falls.length; at++) {
            double fall = (atHere.at(at) - atAbove.at(at)) / (above[at] - here[at]);
            falls[at] = ValueRange.POSITIVE.accepts(fall) ? fall : 0;
        }
        return falls;
    }
}
