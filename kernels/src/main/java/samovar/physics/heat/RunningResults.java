package samovar.physics.heat;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.model.HeatModel;
import samovar.physics.readings.HeatResults;
import samovar.physics.readings.Readings;
import samovar.physics.readings.Spot;
import samovar.reduce.Extreme;
import samovar.result.EnergyImbalance;

/** The latest readings, and what is kept of all before them: the peaks and the energy balance. */
public final class RunningResults implements Serializable {
    private static final long serialVersionUID = 1;

    private static final Double[] NOWHERE = {};

    private final HeatModel model;
    private double[] regionPeaks;
    private @Nullable Readings latest;
    private @Nullable Spot peak;
    private double peakTime;
    private EnergyBalance balance = EnergyBalance.zero();

    public RunningResults(HeatModel model) {
        this.model = model;
        regionPeaks = new double[model.regions().size()];
        Arrays.fill(regionPeaks, Double.NEGATIVE_INFINITY);
    }

    void take(double time, Readings readings, EnergyBalance sinceLast) {
        balance = balance.merge(sinceLast);
        take(time, readings);
    }

    /** For one who keeps its own balance. */
    public void take(double time, Readings readings) {
        latest = readings;
        if (peak == null || readings.max().value() > peak.value()) {
            peak = readings.max();
            peakTime = time;
        }
        Arrays.setAll(regionPeaks, n -> Math.max(regionPeaks[n], readings.regionMax(n)));
    }

    /** All but the latest readings, which the next step brings. */
    public void keep(CheckpointState checkpoint) {
        regionPeaks = checkpoint.keep("region-peaks", regionPeaks);
        Extreme highest = checkpoint.keepNullable("peak", peak == null ? null : peak.extreme(), Extreme.class);
        Double[] point = checkpoint.keepOr(
                "peak-point", peak == null ? NOWHERE : peak.point().toArray(NOWHERE), NOWHERE);
        peak = highest == null ? null : new Spot(highest, List.of(point));
        peakTime = checkpoint.keep("peak-time", peakTime);
        balance = balance.keptIn(checkpoint);
    }

    public HeatResults ofStep(ModelStatistics statistics) {
        return Objects.requireNonNull(latest).results(model, statistics);
    }

    public HeatResults ofRun(ModelStatistics statistics) {
        return ofStep(statistics)
                .with(new HeatResults.OfRun(
                        Objects.requireNonNull(peak).on(model.grid()),
                        peakTime,
                        DoubleStream.of(regionPeaks).boxed().toList(),
                        statistics.fractions(model),
                        new EnergyImbalance(balance.imbalance())));
    }
}
