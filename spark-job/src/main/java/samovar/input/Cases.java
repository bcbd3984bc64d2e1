package samovar.input;

import com.typesafe.config.ConfigFactory;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.conf.Configuration;
import samovar.physics.BadInputException;
import samovar.input.hocon.HoconCase;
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
        return location.toLowerCase(Locale.ROOT).endsWith(DECK_ENDING)
                ? deck(location, TextFile.read(location, hadoop), overrides)
                : hocon(location, overrides, hadoop);
    }

    private static Case hocon(String location, List<String> overrides, Configuration hadoop) {
        HoconCase read = new HoconCase(location, overrides.stream().map(Assignment::parse).toList(), hadoop);
        Settings settings = read.common();
        SolverSettings solver = CommonSettings.solver(settings, SolverSettings.DEFAULT);
        RunSettings run = CommonSettings.run(settings, read.problem().grid());
        CommonSettings.rejectUnsupported(settings);
        settings.rejectUnread();
        return new Case(
                FilenameUtils.getBaseName(location),
                read.problem(),
                solver,
                run,
                read.notices(),
                read.resolved(solver, run.device().label()),
                read.gridOrigin(),
                null);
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
