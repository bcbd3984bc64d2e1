package samovar.physics.heat;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Operator;
import samovar.grid.Index;
import samovar.physics.connectivity.ConnectedParts;
import samovar.physics.connectivity.PartMarks;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Origin;

/**
 * A connected part has a steady state only if something ties it to a temperature. One that floats is refused if it is
 * heated, and otherwise is left as it started.
 */
final class FloatingParts {
    private static final int ANCHORED = 1;
    private static final int HEATED = 2;

    private FloatingParts() {}

    /** Finds the parts that float, and leaves them out of the chunks' equations. A few jobs. */
    static void leaveOut(Chunks chunks, HeatModel model, ModelStatistics statistics, Moment moment) {
        PartMarks parts = ConnectedParts.find(chunks, model, Operator.MAIN, chunk -> marks(chunk, statistics, moment));
        if (parts.hasPart(HEATED, ANCHORED)) {
            Index cell = chunks.apply(chunk -> chunk.maxima(ConnectedParts.where(marks -> marks == HEATED))
                            .get(0))
                    .cell();
            String point = model.grid().centre(cell).stream()
                    .map(position -> String.format(Locale.ROOT, "%.6g", position))
                    .collect(Collectors.joining(", ", "[", "]"));
            throw new Origin(model.regionsOrigin().place(), "boundaries")
                    .refuse("the part that holds the cell at " + point + " is heated, but nothing cools it or fixes its"
                            + " temperature, so it has no steady state; give it a boundary with temperature, convection"
                            + " or radiation, or make the case transient, with time.end and an initial temperature");
        }
        if (parts.hasPart(0, ANCHORED)) {
            chunks.run(chunk ->
                    DiffusionEquation.of(chunk).restrictTo(ConnectedParts.where(marks -> (marks & ANCHORED) != 0)));
        }
    }

    /** A value that is out of range here is refused when the first stage is assembled. */
    private static List<Expression> marks(Chunk chunk, ModelStatistics statistics, Moment moment) {
        DiffusionEquation equation = DiffusionEquation.of(chunk);
        equation.update(moment, statistics);
        return List.of(
                equation.fields().exchangeConductance(),
                equation.fields().load().abs());
    }
}
