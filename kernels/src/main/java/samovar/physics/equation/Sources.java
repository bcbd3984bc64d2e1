package samovar.physics.equation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.ValueRange;

/** The heat that regions release. */
final class Sources {
    /** The step of the difference that gives a source's slope, as a share of T. */
    private static final double NUDGE = 0x1p-20;

    /** A region's source, in W/m³, or its power, in W. It is multiplied by its law of T, if it has one. */
    private record Release(RegionMeans means, @Nullable TemperatureLaw law, boolean isPower) {
        Quantity watts() {
            return means.quantity();
        }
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
        Map<Quantity, TemperatureLaw> laws = new IdentityHashMap<>();
        boolean keeps = areWorthKeeping(model);
        for (int n = 0; n < model.regions().size(); n++) {
            Region region = model.regions().get(n);
            Quantity source = region.source();
            if (region.power() != null) {
                others.add(new Release(new RegionMeans(geometry, n, region.power(), ValueRange.FINITE), null, true));
            }
            for (Separated term : source == null ? List.<Separated>of() : Separated.terms(source)) {
                Quantity factor = term.ofTemperature();
                TemperatureLaw law = factor == null
                        ? null
                        : laws.computeIfAbsent(
                                factor,
                                first -> TemperatureLaw.of(first, ValueRange.FINITE, model, reference, List.of()));
                boolean isKept = keeps
                        && law == null
                        && isPattern(term.rest())
                        && !term.rest().dependsOn(Quantity.Variable.TIME);
                (isKept ? kept : others)
                        .add(new Release(new RegionMeans(geometry, n, term.rest(), ValueRange.FINITE), law, false));
            }
        }
    }

    /** Whether loads are worked out again and again, and some source is a pattern in space. */
    static boolean areWorthKeeping(HeatModel model) {
        return Dependence.sources(model)
                        .flatMap(source -> Separated.terms(source).stream())
                        .anyMatch(term -> term.ofTemperature() == null && isPattern(term.rest()))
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
            Expression density = density(release, sampler);
            TemperatureLaw law = release.law;
            Field u = fields.unknown();
            add(
                    fields.load(),
                    release,
                    law == null ? density : u.through(law.value()).times(density),
                    statistics);
            if (law != null) {
                law.check(chunk, u, geometry.volumeIn(release.means.region()), sampler);
            }
            if (withConductance && (law != null || release.watts().dependsOn(Quantity.Variable.TEMPERATURE))) {
                Expression falls = law == null
                        ? onHost(release, tile -> falls(release, sampler, tile))
                        : u.through(law.derivative()).times(density).negated().max(Expression.of(0));
                add(fields.exchangeConductance(), release, falls, statistics);
                add(fields.load(), release, falls.times(u), statistics);
            }
        }
    }

    /** Evaluates what the regions release, for its faults alone. */
    void check(Sampler sampler) {
        Stream.concat(kept.stream(), others.stream()).forEach(release -> {
            if (Sampler.isUniform(release.watts())) {
                sampler.load(release.watts());
            } else {
                release.means.tiles().forEach(tile -> values(release, sampler, tile));
            }
        });
    }

    private static boolean isPattern(Quantity source) {
        return source.dependsOn(Quantity.Variable.SPACE) && !source.dependsOn(Quantity.Variable.TEMPERATURE);
    }

    private void add(Field field, Release release, Expression density, ModelStatistics statistics) {
        Expression volume = geometry.volumeIn(release.means.region());
        Expression share =
                release.isPower ? volume.over(Expression.of(statistics.regionVolume(release.means.region()))) : volume;
        chunk.assign(field, field.plus(share.times(density)), geometry.reach(release.means.region()));
    }

    private Expression density(Release release, Sampler sampler) {
        return Sampler.isUniform(release.watts())
                ? Expression.of(sampler.load(release.watts()))
                : onHost(release, tile -> values(release, sampler, tile));
    }

    /** Leaves values on a region's cells in the operator's residual. */
    private Field onHost(Release release, Function<Box, double[]> values) {
        return release.means.write(fields.operator().residual(), values);
    }

    private double[] values(Release release, Sampler sampler, Box tile) {
        boolean followsTemperature = release.watts().dependsOn(Quantity.Variable.TEMPERATURE);
        return release.means.over(
                tile, followsTemperature ? sampler.at(tile, temperatures(tile)) : sampler, any -> true);
    }

    private double[] temperatures(Box tile) {
        double[] temperatures = chunk.read(fields.unknown(), tile);
        Arrays.setAll(temperatures, at -> reference + temperatures[at]);
        return temperatures;
    }

    /**
     * −∂q/∂T where that is positive, else 0: a source that rises with T would make the operator indefinite, so it stays
     * in the load. An error in the slope slows the iteration and does not move its limit.
     */
    private double[] falls(Release release, Sampler sampler, Box tile) {
        double[] here = temperatures(tile);
        double[] above = new double[here.length];
        Arrays.setAll(above, at -> here[at] + NUDGE * Math.max(1, Math.abs(here[at])));
        double[] atHere = release.means.over(tile, sampler.at(tile, here).unchecked(), any -> true);
        double[] atAbove = release.means.over(tile, sampler.at(tile, above).unchecked(), any -> true);
        double[] falls = new double[here.length];
        for (int at = 0; at < falls.length; at++) {
            double fall = (atHere[at] - atAbove[at]) / (above[at] - here[at]);
            falls[at] = ValueRange.POSITIVE.accepts(fall) ? fall : 0;
        }
        return falls;
    }
}
