package samovar.input.deck;

import samovar.input.settings.Setting;
import java.util.List;
import java.util.Locale;
import samovar.grid.Grid;
import samovar.input.deck.Deck.Dialect;
import samovar.input.deck.Deck.Method;
import samovar.input.deck.Deck.Preconditioner;
import samovar.solver.SolverSettings;

/** Reads the keys of a deck that are not its physics. */
final class DeckOptions {
    private final DeckEntries deck;
    private final boolean isCpp;

    DeckOptions(DeckEntries deck) {
        this.deck = deck;
        this.isCpp = deck.dialect() == Dialect.CPP;
    }

    SolverSettings stoppingRule() {
        return new SolverSettings(
                deck.find(DeckKey.EPS).map(Setting::fraction).orElse(isCpp ? 1e-15 : 1e-10),
                deck.find(DeckKey.MAX_ITERS).map(most -> most.wholeFrom(1)).orElse(isCpp ? 10_000 : 1000));
    }

    Deck read(Grid grid) {
        return new Deck(deck.dialect(), solving(grid), reporting(), tiling());
    }

    private Deck.Solving solving(Grid grid) {
        Method method = deck.last(DeckKey.JACOBI, DeckKey.CG, DeckKey.CHEBYSHEV, DeckKey.PPCG)
                .map(entry -> Method.valueOf(entry.key().name()))
                .orElse(null);
        Preconditioner preconditioner = deck.find(DeckKey.PRECONDITIONER_TYPE)
                .map(setting -> setting.choice(
                        List.of(Preconditioner.values()), type -> type.name().toLowerCase(Locale.ROOT)))
                .orElse(null);
        return new Deck.Solving(
                method,
                preconditioner,
                count(DeckKey.PRESTEPS, isCpp ? 30 : 25),
                deck.find(DeckKey.EPSLIM)
                        .map(limit -> limit.number(number -> number >= 0, "a number of 0 or more"))
                        .orElse(isCpp ? 1e-5 : 1),
                deck.has(DeckKey.ERRSWITCH),
                count(DeckKey.INNER_STEPS, isCpp ? 10 : fortranInnerSteps(grid)),
                deck.has(DeckKey.REFLECTIVE_BOUNDARY));
    }

    /** Four times the whole part of the number of cells' fourth root; in 3-D, of its eighth. */
    private static int fortranInnerSteps(Grid grid) {
        double root = Math.sqrt(Math.sqrt((double) grid.shape().cells().product()));
        return 4 * (int) (grid.axes().size() == 3 ? Math.sqrt(root) : root);
    }

    private Deck.Reporting reporting() {
        return new Deck.Reporting(
                count(DeckKey.SUMMARY_FREQUENCY, 10),
                count(DeckKey.VISIT_FREQUENCY, 0),
                count(DeckKey.TEST_PROBLEM, 0),
                isCpp || deck.has(DeckKey.CHECK_RESULT),
                deck.has(DeckKey.PROFILER_ON),
                deck.has(DeckKey.VERBOSE_ON));
    }

    private Deck.Tiling tiling() {
        return new Deck.Tiling(
                count(DeckKey.HALO_DEPTH, isCpp ? 2 : 1),
                count(DeckKey.TILES_PER_TASK, 0),
                count(DeckKey.TILES_PER_PROBLEM, 0),
                count(DeckKey.SUB_TILES_PER_TILE, 0));
    }

    private int count(DeckKey key, int fallback) {
        return deck.find(key).map(setting -> setting.wholeFrom(0)).orElse(fallback);
    }
}
