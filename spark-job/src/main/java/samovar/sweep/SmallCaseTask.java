package samovar.sweep;

import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import samovar.device.select.DeviceChoice;
import samovar.input.Case;
import samovar.output.ResultFolder;
import samovar.run.Observer;
import samovar.run.RunClock;
import samovar.run.RunPlan;
import samovar.run.RunState;
import samovar.run.Runner;
import samovar.run.Trigger;
import samovar.solver.SolveProgress;
import samovar.storage.Location;
import samovar.tealeaf.report.DeckReports;

/** A case that runs whole inside one task. Spark may run that again, anywhere: the case's folder makes it safe. */
record SmallCaseTask(
        Case input, String folder, Location marker, Broadcast<SerializableConfiguration> hadoop, long mostBytes)
        implements Serializable {
    /**
     * A card serves one case at a time, by the resources that Spark gave the task. Contexts would only take turns on it.
     */
    private static final Map<String, Object> CARDS = new ConcurrentHashMap<>();

    /** Lets Spark kill the task between two steps. */
    private static final Observer KILLABLE = new Observer() {
        @Override
        public Trigger nextTrigger(RunClock now) {
            return Trigger.everySteps(1, now);
        }

        @Override
        public void triggered(RunState state) {
            TaskContext.get().killTaskIfInterrupted();
        }

        @Override
        public void solving(int step, SolveProgress solve) {
            TaskContext.get().killTaskIfInterrupted();
        }
    };

    /**
     * @param mayUseCard whether the executors have OpenCL devices
     * @return its {@link CaseResult}'s text, or null if this executor cannot see the sweep's folder
     */
    @Nullable
    String run(boolean mayUseCard) throws IOException {
        if (!marker.exists()) {
            return null;
        }
        if (!mayUseCard || RunPlan.device(input) == DeviceChoice.CPU) {
            return solve();
        }
        synchronized (CARDS.computeIfAbsent(TaskContext.get().resourcesJMap().toString(), card -> new Object())) {
            return solve();
        }
    }

    private String solve() {
        return CaseResult.of(() -> {
                    ResultFolder results = ResultFolder.open(
                            input, folder, false, hadoop.value().value());
                    return Runner.runHere(input, results, DeckReports.before(KILLABLE, input, results), mostBytes);
                })
                .json();
    }
}
