package samovar.solver;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.chunk.Decomposition;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.grid.Axis;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Shape;
import samovar.solver.SolverSettings.Method;
import samovar.solver.SolverSettings.Preconditioner;

/** Makes {@link LinearSystem}s of the chunks' operators, for the method that the settings name. */
public final class Solver implements Serializable {
    private static final long serialVersionUID = 1;

    private final SolverSettings settings;
    private final MultigridCycle cycle;
    private final boolean hasSlivers;

    /** Takes a typical conductance of the faces across each axis, of which only the ratios matter. */
    public Solver(SolverSettings settings, Shape shape, ToDoubleFunction<Axis> coupling) {
        this(settings, MultigridCycle.of(shape, coupling));
    }

    Solver(SolverSettings settings, MultigridCycle cycle) {
        this(settings, cycle, false);
    }

    private Solver(SolverSettings settings, MultigridCycle cycle, boolean hasSlivers) {
        this.settings = settings;
        this.cycle = cycle;
        this.hasSlivers = hasSlivers;
    }

    /** The same for a grid with cut cells. Their slivers have very weak faces, which are no sign of a hard problem. */
    public Solver amongSlivers() {
        return new Solver(settings, cycle, true);
    }

    /** The share of the answer that may be error when a solve stops. */
    public double tolerance() {
        return settings.tolerance();
    }

    /** The same, but content with this tolerance if that is the looser. */
    public Solver loosenedTo(double tolerance) {
        return new Solver(
                new SolverSettings(
                        Math.max(tolerance, settings.tolerance()),
                        settings.maxIterations(),
                        settings.method(),
                        settings.preconditioner(),
                        settings.polynomial()),
                cycle,
                hasSlivers);
    }

    /** What chunks must hold for this solver, given the fields that the physics needs. Halos are 2 or more. */
    public Decomposition decompose(Layout layout, FieldList extras) {
        if (settings.preconditioner() == Preconditioner.MULTIGRID) {
            return cycle.decompose(layout, extras);
        }
        int run = BlockJacobi.run(settings.preconditioner());
        List<Field> fields = new ArrayList<>(List.of(BlockJacobi.DIRECTION));
        if (run > 0) {
            fields.add(BlockJacobi.RELAXED);
        }
        if (settings.method() == Method.PPCG) {
            fields.addAll(PolynomialPreconditioning.FIELDS);
        }
        Index halo = BlockJacobi.halo(
                run,
                switch (settings.method()) {
                    case CG -> 1;
                    case JACOBI, CHEBYSHEV -> StationaryIteration.UPDATES;
                    case PPCG ->
                        PolynomialPreconditioning.updatesPerShuffle(
                                settings.polynomial().innerSteps());
                });
        return new Decomposition(layout, new Coarsening(layout.shape(), List.of()), halo, extras.and(fields));
    }

    /** Takes in the M and K that the chunks now hold on their windows. One job, and another for multigrid. */
    public LinearSystem prepare(Chunks chunks, Operator operator) {
        return prepare(chunks, operator, null, false);
    }

    /**
     * The same, given what earlier solves have learnt.
     *
     * @param known the spectrum of this very operator
     * @param wasSlow whether multigrid {@linkplain SolveProgress#hasSwitched gave up} structured levels on one like it
     */
    public LinearSystem prepare(Chunks chunks, Operator operator, @Nullable Spectrum known, boolean wasSlow) {
        OperatorScan scan = OperatorScan.of(chunks, operator);
        if (settings.preconditioner() == Preconditioner.MULTIGRID) {
            boolean asGraphs = wasSlow
                    || (!scan.holdsEveryCell()
                            && Patience.of(cycle.levels().finest()).isTooWide(scan.spread(), hasSlivers));
            return new LinearSystem(
                    operator, settings, MultigridCg.build(chunks, operator, cycle, scan.norm(), asGraphs), scan);
        }
        BlockJacobi relaxation = new BlockJacobi(operator, BlockJacobi.run(settings.preconditioner()));
        Iteration iteration =
                switch (settings.method()) {
                    case CG -> new ConjugateGradients(new BlockJacobiPreconditioning(relaxation));
                    case JACOBI -> new StationaryIteration(relaxation, new StationaryIteration.Jacobi());
                    case CHEBYSHEV, PPCG ->
                        new PolynomialAcceleration(settings, relaxation, relaxation.spectralBound(scan.norm()), known);
                };
        return new LinearSystem(operator, settings, iteration, scan);
    }
}
