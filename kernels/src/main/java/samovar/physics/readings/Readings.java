package samovar.physics.readings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import samovar.chunk.Attachment;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.grid.Side;
import samovar.physics.equation.Advection;
import samovar.physics.equation.BoundaryTerms;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.FlowRates;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.equation.Reductions;
import samovar.physics.equation.RobinCoefficients;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;
import samovar.reduce.Summary;
import samovar.result.Statistics;

/** All that is reported of the temperatures at one time, as sums and extremes. Void is left out. */
public record Readings(Reductions found, double reference) implements Summary<Readings> {
    /** Stands for all the solid cells where a region's index is wanted. */
    private static final int EVERYWHERE = -1;

    private enum Reading {
        /** By region: the largest u, and its integral. */
        RISE,
        /** The largest −u. */
        FALL,
        HEAT_FLOW
    }

    /** Of the temperatures that the chunks hold. One job. */
    public static Readings take(Chunks chunks, ModelStatistics statistics, double time) {
        return chunks.apply(chunk -> {
                    DiffusionEquation equation = DiffusionEquation.of(chunk);
                    return equation.checked(of(equation, statistics, Moment.at(time)));
                })
                .orRefuse();
    }

    /** Brings an equation up to date, and reads its chunk's own cells. */
    public static Readings of(DiffusionEquation equation, ModelStatistics statistics, Moment moment) {
        equation.update(moment, statistics);
        double time = moment.time();
        Chunk chunk = equation.chunk();
        CellGeometry geometry = equation.geometry();
        HeatModel model = equation.model();
        Field u = equation.fields().unknown();
        Expression none = Expression.of(Double.NEGATIVE_INFINITY);
        Reductions found = heatFlows(equation, time);
        List<Extreme> extremes =
                chunk.maxima(u.where(geometry.solid(), none), u.negated().where(geometry.solid(), none));
        found.raise(Reading.RISE, EVERYWHERE, extremes.get(0));
        found.raise(Reading.FALL, EVERYWHERE, extremes.get(1));
        found.add(
                Reading.RISE, EVERYWHERE, chunk.sums(geometry.volume().times(u)).get(0));
        for (int n = 0; n < model.regions().size(); n++) {
            Box part = geometry.footprint(n).bounds().intersect(chunk.own());
            if (model.regions().get(n).name() != null && !part.isEmpty()) {
                Expression volume = geometry.volumeIn(n);
                found.raise(
                        Reading.RISE,
                        n,
                        chunk.maxima(part, u.where(volume, none)).get(0));
                found.add(Reading.RISE, n, chunk.sums(part, volume.times(u)).get(0));
            }
        }
        Attachment<ProbeStencil> probes = new Attachment<>(
                ProbeStencil.class, equation.fields().operator().name());
        chunk.attachment(probes, () -> new ProbeStencil(geometry, model.probes()))
                .read(equation, time, found);
        return new Readings(found, equation.reference());
    }

    @Override
    public Readings merge(Readings other) {
        return new Readings(found.merge(other.found), reference);
    }

    /** The hottest cell. */
    public Extreme max() {
        Extreme rise = found.maximum(Reading.RISE, EVERYWHERE).orElseThrow();
        return new Extreme(reference + rise.value(), rise.cell());
    }

    /** The coldest cell. */
    public Extreme min() {
        Extreme fall = found.maximum(Reading.FALL, EVERYWHERE).orElseThrow();
        return new Extreme(reference - fall.value(), fall.cell());
    }

    /** −∞ unless the region has a name and some solid. */
    public double regionMax(int region) {
        return reference
                + found.maximum(Reading.RISE, region).map(Extreme::value).orElse(Double.NEGATIVE_INFINITY);
    }

    /** The values under their names, with no peaks. Means are by volume. */
    public HeatResults results(HeatModel model, ModelStatistics statistics) {
        Statistics all = new Statistics(
                Statistics.Point.of(max(), model.grid()),
                Statistics.Point.of(min(), model.grid()),
                reference + found.total(Reading.RISE, EVERYWHERE) / statistics.volume());
        return HeatResults.of(
                model,
                all,
                probe -> ProbeStencil.temperature(found, probe, reference),
                region -> reference + found.total(Reading.RISE, region) / statistics.regionVolume(region),
                this::regionMax,
                boundary -> found.total(Reading.HEAT_FLOW, boundary));
    }

    /** The watts that enter through each boundary, those that a flow carries included. */
    private static Reductions heatFlows(DiffusionEquation equation, double time) {
        BoundaryTerms boundaries = equation.boundaries();
        double[] u = boundaries.gather(equation.fields().unknown());
        Map<Side, double[]> inflows = new HashMap<>();
        if (equation.model().flow() != null) {
            FlowRates rates = Advection.of(equation).at(time);
            Side.ALL.forEach(side -> inflows.put(side, boundaries.gather(rates.inflow(side))));
        }
        return boundaries.reduce(found -> (condition, faces, firstCell) -> {
            ExactSum heat = found.sum(Reading.HEAT_FLOW, faces.boundary());
            double[] inflow = inflows.get(faces.side());
            for (int face = faces.own().nextSetBit(0);
                    face >= 0;
                    face = faces.own().nextSetBit(face + 1)) {
                int cell = firstCell + faces.cells()[face];
                RobinCoefficients robin = condition.robin(face, u[cell]);
                heat.add(faces.areas()[face] * robin.inflow(u[cell]));
                if (inflow != null) {
                    double carried = equation.reference() + (inflow[cell] > 0 ? robin.surface(u[cell]) : u[cell]);
                    heat.add(faces.share(face, equation.model().grid()) * inflow[cell] * carried);
                }
            }
        });
    }
}
