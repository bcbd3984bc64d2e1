package samovar.physics.reduced;

import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.physics.Legend;
import samovar.physics.Problem;
import samovar.physics.Variable;
import samovar.physics.equation.ModelProblem;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.HeatModel;

/** A problem whose chunks are those of a heat problem, and are loaded, checked and read as that one's are. */
public interface ProblemBuiltOn extends ModelProblem {
    HeatProblem base();

    @Override
    default HeatModel model() {
        return base().model();
    }

    @Override
    default double coupling(Axis axis) {
        return base().coupling(axis);
    }

    @Override
    default void load(Chunk chunk) {
        base().load(chunk);
    }

    @Override
    default void check(Chunks chunks) {
        base().check(chunks);
    }

    @Override
    default boolean isSteady() {
        return base().isSteady();
    }

    @Override
    default double shareDone(int steps, double time) {
        return base().shareDone(steps, time);
    }

    @Override
    default Legend legend() {
        return base().legend();
    }

    @Override
    default Expression temperature(Chunk chunk) {
        return base().temperature(chunk);
    }

    @Override
    default double[] read(Chunk chunk, Variable variable, Box box) {
        return base().read(chunk, variable, box);
    }

    @Override
    default Problem forChunks() {
        return base();
    }
}
