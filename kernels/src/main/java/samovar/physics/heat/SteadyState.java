package samovar.physics.heat;

import java.util.function.Consumer;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.physics.cells.Exchange;
import samovar.physics.cells.Readings;
import samovar.physics.cells.Survey;
import samovar.physics.model.HeatModel;
import samovar.reduce.Summary;
import samovar.solver.Solve;

/** The readings and the balance of a steady state. */
record SteadyState(Readings readings, Balance balance) implements Summary<SteadyState> {
    /**
     * A solver's tolerance is relative to its first residual, which a poor guess or a good conductor at a wall makes
     * far larger than the heat that really flows. An imbalance of this many times the residual calls for another solve.
     */
    private static final double SUSPECT = 1e3;

    private static final double NEGLIGIBLE = 1e-7;
    private static final int MOST_SOLVES = 3;

    /** Takes chunks that are painted with a steady model from their guess to its answer. */
    static SteadyState reach(Chunks chunks, HeatModel model, Equations equations, Consumer<Solve> watcher) {
        Survey survey = equations.survey();
        Anchors.find(chunks, model, survey);
        for (int solves = 1; ; solves++) {
            equations.solve(chunks, Stage.STEADY, Spread.NONE, watcher);
            SteadyState state = chunks.apply(chunk -> of(chunk, survey));
            if (solves == MOST_SOLVES
                    || state.balance.imbalance() <= Math.max(NEGLIGIBLE, SUSPECT * equations.residual())) {
                return state;
            }
        }
    }

    @Override
    public SteadyState merge(SteadyState other) {
        return new SteadyState(readings.merge(other.readings), balance.merge(other.balance));
    }

    private static SteadyState of(Chunk chunk, Survey survey) {
        Assembly assembly = Assembly.of(chunk);
        Balance balance = assembly.reduce(slab -> {
            slab.forgetAll();
            double[] u = slab.readU();
            Exchange exchange = assembly.painting().tile(slab.box()).exchange(survey, assembly.state(0));
            Balance ofSlab = Balance.zero();
            slab.forEachCounted(at -> ofSlab.add(0, exchange.load()[at], exchange.conductance()[at] * u[at]));
            return ofSlab;
        });
        return new SteadyState(Readings.of(chunk, survey, assembly.state(0)), balance);
    }
}
