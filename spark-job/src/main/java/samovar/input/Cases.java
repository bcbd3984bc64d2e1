package samovar.input;

import com.typesafe.config.ConfigFactory;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import samovar.physics.BadInputException;
import samovar.physics.tealeaf.TeaLeafProblem;
import samovar.solver.SolverSettings;

/** Reads cases. */
public final class Cases {
    private static final String DECK_ENDING = ".in";
    private static final Set<String> COMMON_GROUPS = Set.of("solver", "run", "output");

    private Cases() {}

    /**
     * Reads and validates a case.
     *
     * @param location a path or a Hadoop URI
     * @param overrides each {@code key=value}; of two with one key, the later wins
     * @throws BadInputException if it cannot be read or run
     */
    public static Case read(String location, List<String> overrides, Configuration hadoop) {
        String text = TextFile.read(location, hadoop);
        if (!location.toLowerCase(Locale.ROOT).endsWith(DECK_ENDING)) {
            throw new BadInputException(
                    location + ": this version reads only TeaLeaf decks, whose names end in " + DECK_ENDING);
        }
        return deck(location, text, overrides);
    }

    /** The case of a deck with this text. */
    static Case deck(String location, String text, List<String> overrides) {
        List<Assignment> assignments = overrides.stream().map(Assignment::parse).toList();
        DeckEntries entries = new DeckEntries(
                location,
                text,
                assignments.stream().filter(one -> !isCommon(one)).toList());
        DeckProblem physics = new DeckProblem(entries);
        TeaLeafProblem problem = physics.read();
        DeckOptions options = new DeckOptions(entries);
        Deck deck = options.read(problem.grid());

        Settings settings = new Settings(
                ConfigFactory.empty(),
                assignments.stream().filter(Cases::isCommon).toList());
        SolverSettings solver = CommonSettings.solver(settings, options.stoppingRule());
        RunSettings run = CommonSettings.run(settings, problem.grid());
        CommonSettings.rejectUnsupported(settings);
        settings.rejectUnread();

        return new Case(
                location.substring(location.lastIndexOf('/') + 1, location.length() - DECK_ENDING.length()),
                problem,
                solver,
                run,
                DeckNotices.of(entries, problem),
                DeckWriter.write(problem, solver, deck) + "run.device="
                        + run.device().label() + "\n",
                physics.gridOrigin(),
                deck);
    }

    /** Whether an override is of the settings that every case has, and not of one of a deck's own keys. */
    private static boolean isCommon(Assignment override) {
        return override.key().contains(".") || COMMON_GROUPS.contains(override.key());
    }
}
