package samovar.run;

import samovar.chunk.CheckpointState;
import samovar.physics.Step;
import samovar.result.ResultField;

/** Averages the largest heat flow over a run's time. Flows that have died away by the end are measured against it. */
final class MeanFlow implements Observer {
    private double time;
    private double heat;

    double watts() {
        return time > 0 ? heat / time : 0;
    }

    @Override
    public void keep(CheckpointState checkpoint) {
        time = checkpoint.keepOr("flow-time", time, 0.0);
        heat = checkpoint.keepOr("flow-heat", heat, 0.0);
    }

    @Override
    public void stepTaken(Step step, StepCost cost) {
        heat += (step.time() - time)
                * step.readings().fields().stream()
                        .filter(field -> field.kind() == ResultField.Kind.HEAT_FLOW)
                        .mapToDouble(field -> field.value() instanceof Double watts ? Math.abs(watts) : 0)
                        .max()
                        .orElse(0);
        time = step.time();
    }
}
