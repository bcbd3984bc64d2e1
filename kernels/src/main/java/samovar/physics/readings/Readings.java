package samovar.physics.readings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import samovar.chunk.Attachment;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.grid.Side;
import samovar.physics.Diffusant;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.equation.Reductions;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.reduce.Extreme;
import samovar.reduce.Summary;
import samovar.result.Statistics;

/** All that is reported of the temperatures at one time, as sums and extremes. Void is left out.
 *
 * @param hottest the largest u, and {@code coldest} the largest −u. Here u stands for its {@link DiffusionEquation#reading}
 * @param datum what those are counted from
 */
public record Readings(Reductions found, Spot hottest, Spot coldest, double reference, double datum)
        implements Summary<Readings> {
    /** Stands for all the solid cells where a region's index is wanted. */
    private static final int EVERYWHERE = -1;

    enum Reading {
        /** By region: the integral of u and, if it has a name, the largest. */
        RISE,

        /** By region: the largest u among the cells that have any share of it, for one too thin to have its own. */
        RISE_NEARBY,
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
        return read(equation, statistics, moment, true);
    }

    /** The same at less cost, for one who needs no region's maximum: those leave out the faces between cells. */
    public static Readings roughly(DiffusionEquation equation, ModelStatistics statistics, Moment moment) {
        return read(equation, statistics, moment, false);
    }

    /** What each cell counts for in the mean. A cut cell may hold a sliver of another solubility. */
    public static Expression volumeInMean(DiffusionEquation equation) {
        CellGeometry geometry = equation.geometry();
        return equation.model().diffusant() == Diffusant.HEAT ? geometry.volume() : geometry.storingVolume();
    }

    private static Readings read(
            DiffusionEquation equation, ModelStatistics statistics, Moment moment, boolean readsFaces) {
        equation.update(moment, statistics);
        double time = moment.time();
        Chunk chunk = equation.chunk();
        CellGeometry geometry = equation.geometry();
        HeatModel model = equation.model();
        Field unknown = equation.fields().unknown();
        Expression u = equation.reading(unknown);
        Expression none = Expression.of(Double.NEGATIVE_INFINITY);
        String name = equation.fields().operator().name();
        SurfaceReadings surfaces = SurfaceReadings.of(equation);
        Reductions found = surfaces.read(equation, moment);
        List<Extreme> extremes =
                chunk.maxima(u.where(geometry.solid(), none), u.negated().where(geometry.solid(), none));

        found.add(
                Reading.RISE,
                EVERYWHERE,
                chunk.sums(volumeInMean(equation).times(u)).get(0));
        // A region is hottest on a face if the next is hotter.
        Expression onFaces = equation.reading(unknown.plus(geometry.axesWithFaces().stream()
                .filter(axis -> readsFaces)
                .flatMap(axis -> Side.of(axis).stream())
                .map(equation.conduction()::riseToFace)
                .reduce(Expression.of(0), Expression::max)));
        for (int n = 0; n < model.regions().size(); n++) {
            Box part = geometry.reach(n).intersect(chunk.own());
            if (model.regions().get(n).name() != null && !part.isEmpty()) {
                Expression volume = geometry.volumeIn(n);
                List<Extreme> most = geometry.hasGuests(n)
                        ? chunk.maxima(part, onFaces.where(geometry.isAtHome(n), none), u.where(volume, none))
                        : chunk.maxima(part, onFaces.where(volume, none));
                found.raise(Reading.RISE, n, most.get(0));
                found.raise(Reading.RISE_NEARBY, n, most.get(most.size() - 1));
                found.add(Reading.RISE, n, chunk.sums(part, volume.times(u)).get(0));
            }
        }
        LiquidFraction.read(equation, found);
        chunk.attachment(new Attachment<>(ProbeStencil.class, name), () -> new ProbeStencil(geometry, model.probes()))
                .read(equation, time, found);
        return new Readings(
                found,
                surfaces.hottest().merge(new Spot(extremes.get(0), List.of())).merge(onInterfaces(equation, 1)),
                surfaces.coldest().merge(new Spot(extremes.get(1), List.of())).merge(onInterfaces(equation, -1)),
                equation.reference(),
                equation.datum());
    }

    /** The largest of a sign times the concentration on the faces where it may jump. */
    private static Spot onInterfaces(DiffusionEquation equation, int sign) {
        if (!equation.model().isPartitioned()) {
            return Spot.NONE;
        }
        CellGeometry geometry = equation.geometry();
        Spot most = Spot.NONE;
        for (Side side : Side.ALL.stream()
                .filter(one -> geometry.axesWithFaces().contains(one.axis()))
                .toList()) {
            Expression onFace = equation.reading(
                    equation.fields().unknown().plus(equation.conduction().riseToFace(side)));
            Extreme found = equation.chunk()
                    .maxima(onFace.times(sign)
                            .where(
                                    geometry.otherBeyond(side).where(geometry.solid()),
                                    Expression.of(Double.NEGATIVE_INFINITY)))
                    .get(0);
            List<Double> point = new ArrayList<>(geometry.grid().centre(found.cell()));
            point.set(
                    side.axis().ordinal(),
                    geometry.grid().spacing(side.axis()).edge(found.cell().get(side.axis()) + (side.high() ? 1 : 0)));
            most = most.merge(new Spot(found, List.copyOf(point)));
        }
        return most;
    }

    @Override
    public Readings merge(Readings other) {
        return new Readings(
                found.merge(other.found), hottest.merge(other.hottest), coldest.merge(other.coldest), reference, datum);
    }

    /** The hottest cell or surface. */
    public Spot max() {
        return hottest.withValue(datum + hottest.value());
    }

    /** The coldest. */
    public Spot min() {
        return coldest.withValue(datum - coldest.value());
    }

    /** −∞ unless the region has a name and some solid. */
    public double regionMax(int region) {
        return datum + hottestIn(region).map(Extreme::value).orElse(Double.NEGATIVE_INFINITY);
    }

    /** The largest u of such a region, and the cell in or on which it lies. */
    public Optional<Extreme> hottestIn(int region) {
        return found.maximum(isThin(region) ? Reading.RISE_NEARBY : Reading.RISE, region);
    }

    /** Whether a named region has neither a cell nor a surface of its own. */
    public boolean isThin(int region) {
        return region != EVERYWHERE
                && found.maximum(Reading.RISE, region)
                        .filter(most -> most.value() != Double.NEGATIVE_INFINITY)
                        .isEmpty();
    }

    /** The values under their names, with no peaks. Means are by volume. */
    public HeatResults results(HeatModel model, ModelStatistics statistics) {
        Statistics all = new Statistics(
                max().on(model.grid()),
                min().on(model.grid()),
                datum + found.total(Reading.RISE, EVERYWHERE) / statistics.volume());
        return HeatResults.of(
                model,
                all,
                probe -> ProbeStencil.temperature(found, probe, reference),
                region -> datum + found.total(Reading.RISE, region) / statistics.regionVolume(region),
                this::regionMax,
                boundary -> SurfaceReadings.heatFlow(found, boundary, model.diffusant(), reference),
                material -> LiquidFraction.share(found, material));
    }
}
