package samovar.run;

import java.util.List;
import samovar.chunk.CheckpointState;
import samovar.input.Case;
import samovar.output.Result;
import samovar.output.picture.BinnedField;
import samovar.output.picture.Units;
import samovar.output.picture.View;
import samovar.output.report.Page;
import samovar.output.report.Report;
import samovar.output.voxel.Voxels;
import samovar.physics.Step;
import samovar.physics.readings.CellVariables;
import samovar.solver.SolveProgress;
import samovar.storage.Location;

/**
 * Writes report.html. It gathers the run's course in a {@link Report}, which is all of this observer's state. A frame
 * costs one job, and the last state of a part with three axes up to two more.
 */
public final class ReportWriter implements Observer {
    /** A deck is a benchmark. On a larger grid even one frame would show in its time on a GPU, so it must ask. */
    private static final long MOST_CELLS_DRAWN_IN_A_DECK = 1 << 20;

    /** A frame costs about as much as a step. On a larger grid a deck shows its last frame alone. */
    private static final long MOST_CELLS_ANIMATED_IN_A_DECK = 1 << 18;

    private final Case input;
    private final Report report;
    private final Location folder;
    private final boolean isAnimated;
    private final boolean showsLast;

    /** The solves of a time step may be out of sight, so their rounds come with its cost. */
    private boolean isStepping;

    public ReportWriter(Case input, Report report, Location folder) {
        this.folder = folder;
        this.input = input;
        this.report = report;
        long cells = input.problem().grid().shape().cells().product();
        boolean isDeck = input.isDeck();
        boolean isDrawn = !input.isSwept() && (!isDeck || cells <= MOST_CELLS_DRAWN_IN_A_DECK);
        isAnimated = isDrawn
                && (!isDeck || cells <= MOST_CELLS_ANIMATED_IN_A_DECK)
                && !input.problem().isSteady();
        showsLast = isDrawn || !input.output().formats().isEmpty();
    }

    @Override
    public void keep(CheckpointState checkpoint) {
        report.keep(checkpoint.in("report"));
    }

    @Override
    public void settled(RunState first) {
        isStepping = !input.problem().isSteady();
        if (isAnimated) {
            addFrame(first);
        }
    }

    @Override
    public Trigger nextTrigger(RunClock now) {
        return Trigger.everySteps(isAnimated ? report.stride() : 0, now);
    }

    @Override
    public void solving(int step, SolveProgress solve) {
        if (step == 1 && !isStepping) {
            report.add(solve);
        }
    }

    @Override
    public void stepTaken(Step step, StepCost cost) {
        if (step.number() == 1 && isStepping) {
            report.add(cost.rounds());
        }
        report.add(step);
    }

    @Override
    public void triggered(RunState state) {
        if (!state.isLast()) {
            addFrame(state);
        }
    }

    @Override
    public void finished(RunState last) {
        if (showsLast) {
            addFrame(last);
            if (input.problem().mapsSensitivity()) {
                addSensitivity(last);
            }
            if (input.problem().grid().axes().size() == 3) {
                report.addPart(new Voxels(input.problem().forChunks(), last.chunks()::apply, true));
            }
        }
    }

    @Override
    public void concluded(Result result) {
        folder.child(Page.NAME).replace(Page.of(input, result.json(), report));
    }

    /** Views show the highest value behind each point, so the sign that is the stronger is drawn as positive. */
    private void addSensitivity(RunState last) {
        List<View> views = View.of(input.problem().grid(), Units.of(input.problem()));
        BinnedField rise = BinnedField.of(last.chunks(), views, CellVariables::sensitivity);
        boolean isFall = -rise.low() > rise.high();
        report.addSensitivity(
                isFall
                        ? BinnedField.of(
                                last.chunks(),
                                views,
                                chunk -> CellVariables.sensitivity(chunk).negated())
                        : rise,
                isFall);
    }

    private void addFrame(RunState state) {
        RunClock now = state.now();
        report.addFrame(now.steps(), now.time(), BinnedField.of(input.problem().forChunks(), state.chunks()));
    }
}
