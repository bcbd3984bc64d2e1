package samovar.output.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import samovar.chunk.CheckpointState;
import samovar.output.picture.BinnedField;
import samovar.output.picture.Units;
import samovar.output.voxel.Voxels;
import samovar.physics.Step;
import samovar.physics.reduced.Impedance;
import samovar.result.ResultField;
import samovar.result.ResultField.Kind;
import samovar.result.Stride;
import samovar.solver.SolveProgress;

/** What the page shows of a run's course, gathered as it goes. Its size is bounded. */
public final class Report {
    private static final int LONGEST_NAME = 80;

    private final Map<String, Series> charts = new LinkedHashMap<>();
    private final FrameSampler sampler = new FrameSampler();
    private JsonNode part = NullNode.getInstance();
    private JsonNode sensitivity = NullNode.getInstance();
    private double earlierIterations;

    /** Notes a step's readings and cost. */
    public void add(Step step) {
        if (step.readings() instanceof Stride stride) {
            stride.earlier().outline(this::plot);
        }
        if (step.readings() instanceof Impedance found) {
            found.ownImpedances((time, values) -> plot("impedance", Math.log10(time), values));
        }
        plot(step.time(), step.readings().fields());
        plot("dt", step.number(), Map.of("step size", step.limit().dt()));
        plot("iterations", step.number(), Map.of("iterations", (double) step.iterations()));
        plot("residuals", step.number(), Map.of("residual", step.residual()));
    }

    /** Notes how a solve of the first step converges, as it goes. */
    public void add(SolveProgress solve) {
        solve.newRounds().forEach(this::plot);
        if (solve.isDone()) {
            earlierIterations += solve.iterations();
        }
    }

    /** The same of all its solves at once. Each counts from 0. */
    public void add(List<SolveProgress.Round> rounds) {
        int last = 0;
        for (SolveProgress.Round round : rounds) {
            earlierIterations += round.iterations() < last ? last : 0;
            last = round.iterations();
            plot(round);
        }
    }

    private void plot(SolveProgress.Round round) {
        plot("convergence", earlierIterations + round.iterations(), Map.of("residual", round.relativeResidual()));
    }

    public void addFrame(int step, double time, BinnedField field) {
        sampler.add(step, time, field);
    }

    /** Takes the last state's derivative by the conductivity, or its negative. */
    public void addSensitivity(BinnedField field, boolean isFall) {
        sensitivity =
                Page.JSON.valueToTree(Map.of("frame", FrameSampler.SampledFrame.of(0, 0, field), "isFall", isFall));
    }

    /** Takes the last state, for the viewer. No snapshot follows that. */
    public void addPart(Voxels voxels) {
        part = PartData.of(voxels, voxels.problem().grid(), Units.of(voxels.problem()));
    }

    /** It wants a frame at each multiple of so many steps. */
    public int stride() {
        return sampler.stride();
    }

    public void keep(CheckpointState checkpoint) {
        earlierIterations = checkpoint.keep("earlier-iterations", earlierIterations);
        sampler.keep(checkpoint.in("film"));
        String[] names = checkpoint.keep("charts", charts.keySet().toArray(String[]::new));
        charts.keySet().retainAll(List.of(names));
        CheckpointState series = checkpoint.in("series");
        for (String name : names) {
            charts.computeIfAbsent(name, chart -> new Series()).keep(series.in(name));
        }
    }

    Map<String, Object> data() {
        Map<String, Object> drawn = new LinkedHashMap<>();
        charts.forEach((name, series) -> drawn.put(name, series.data()));
        return Map.of("charts", drawn, "frames", sampler.frames(), "part", part, "sensitivityMap", sensitivity);
    }

    static String shortened(String name) {
        return StringUtils.abbreviate(name, LONGEST_NAME);
    }

    private void plot(double time, List<ResultField> readings) {
        plot("extremes", time, new TreeMap<>(named(readings, Kind.STATISTIC, 0)));
        plot("probes", time, named(readings, Kind.PROBE, 1));
        plot("regions", time, named(readings, Kind.REGION_MAX, 1));
        plot("flows", time, named(readings, Kind.HEAT_FLOW, 1));
        plot("controls", time, grouped(readings, "controls"));
    }

    private void plot(String chart, double x, Map<String, Double> values) {
        if (!values.isEmpty()) {
            charts.computeIfAbsent(chart, name -> new Series()).add(x, values);
        }
    }

    /** The values in a group of the results, by the rest of their paths. */
    private static Map<String, Double> grouped(List<ResultField> readings, String group) {
        Map<String, Double> values = new LinkedHashMap<>();
        for (ResultField field : readings) {
            if (field.path().get(0).equals(group) && field.value() instanceof Double value) {
                values.put(String.join(".", field.path().subList(1, field.path().size())), value);
            }
        }
        return values;
    }

    /** The values of one kind, by the name at a place in their paths. */
    private static Map<String, Double> named(List<ResultField> readings, Kind kind, int place) {
        Map<String, Double> values = new LinkedHashMap<>();
        for (ResultField field : readings) {
            if (field.kind() == kind && field.value() instanceof Double value) {
                values.put(field.path().get(place), value);
            }
        }
        return values;
    }
}
