package samovar.input.deck;

import samovar.input.settings.Settings;
import samovar.input.settings.Reading;
import samovar.input.settings.Assignment;
import com.typesafe.config.ConfigFactory;
import java.util.List;
import java.util.Set;
import samovar.physics.Problem;
import samovar.physics.tealeaf.TeaLeafProblem;
import samovar.solver.SolverSettings;

/** A case written as a TeaLeaf deck. */
public final class DeckCase implements Reading {
    private static final Set<String> COMMON_GROUPS = Set.of("solver", "run", "output");

    private final DeckEntries entries;
    private final DeckProblem physics;
    private final TeaLeafProblem problem;
    private final DeckOptions options;
    private final Deck deck;
    private final Settings common;

    public DeckCase(String location, String text, List<Assignment> overrides) {
        entries = new DeckEntries(location, text, overrides.stream().filter(one -> !isCommon(one)).toList());
        physics = new DeckProblem(entries);
        problem = physics.read();
        options = new DeckOptions(entries);
        deck = options.read(problem.grid());
        common = new Settings(ConfigFactory.empty(), overrides.stream().filter(DeckCase::isCommon).toList());
    }

    public Deck deck() {
        return deck;
    }

    @Override
    public Problem problem() {
        return problem;
    }

    @Override
    public Settings common() {
        return common;
    }

    @Override
    public SolverSettings stoppingRule() {
        return options.stoppingRule();
    }

    @Override
    public List<String> notices() {
        return DeckNotices.of(entries, problem);
    }

    @Override
    public String gridOrigin() {
        return physics.gridOrigin();
    }

    @Override
    public String resolved(SolverSettings solver, String device) {
        return DeckWriter.write(problem, solver, deck) + "run.device=" + device + "\n";
    }

    /** Whether an override is of the settings that every case has, and not of one of a deck's own keys. */
    private static boolean isCommon(Assignment override) {
        return override.key().contains(".") || COMMON_GROUPS.contains(override.key());
    }
}
