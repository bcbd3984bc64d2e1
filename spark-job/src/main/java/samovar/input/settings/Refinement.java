package samovar.input.settings;

import java.io.Serializable;
import samovar.physics.equation.ModelProblem;

/**
 * The grids on which a case is solved, each with twice the cells of the one before along every axis. They are counted
 * from 0.
 *
 * @param accuracy the error that each value may have, as a share of its range
 * @param isAutomatic whether grids follow until that is met. If not, there are just three
 */
public record Refinement(ModelProblem coarsest, double accuracy, boolean isAutomatic) implements Serializable {
    public static final double DEFAULT_ACCURACY = 0.01;

    /** The first grid that can be the last, as an estimate of the error takes three. */
    public static final int THIRD = 2;

    private static final int MOST_GRIDS = 12;
    private static final long MOST_CELLS_ON_AN_AXIS = 10_000_000;

    public ModelProblem problem(int grid) {
        return coarsest.on(coarsest.grid()
                .with(coarsest.grid().spacings().stream()
                        .map(spacing -> spacing.refined(1 << grid))
                        .toList()));
    }

    /** Whether the sequence goes as far as this grid. */
    public boolean reaches(int grid) {
        return grid < MOST_GRIDS
                && coarsest.grid().spacings().stream()
                        .allMatch(spacing -> (long) spacing.cells() << grid <= MOST_CELLS_ON_AN_AXIS);
    }
}
