package samovar.input;

import com.typesafe.config.ConfigFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import samovar.device.select.DeviceChoice;
import samovar.input.data.InputCache;
import samovar.input.hocon.HoconCase;
import samovar.input.hocon.HoconOutline;
import samovar.input.settings.Assignment;
import samovar.input.settings.Outline;
import samovar.input.settings.ParsedCase;
import samovar.input.settings.Settings;
import samovar.input.settings.TextFile;
import samovar.physics.BadInputException;
import samovar.solver.SolverSettings;
import samovar.tealeaf.deck.Deck;
import samovar.tealeaf.deck.DeckCase;
import samovar.tealeaf.deck.DeckContext;
import samovar.tealeaf.deck.DeckOutline;

/** Reads cases. */
public final class Cases {
    private static final String DECK_ENDING = ".in";

    private Cases() {}

    /**
     * Reads and validates a case.
     *
     * @param location a path or a Hadoop URI
     * @param overrides each {@code key=value}; of two with one key, the later wins
     * @throws BadInputException if it cannot be read or run
     */
    public static Case read(String location, List<String> overrides, Configuration hadoop) {
        return read(location, parse(overrides), hadoop, new InputCache(), false);
    }

    /** As {@link #read}, for one case of a sweep. It writes no fields unless it asks for them. */
    public static Case readSwept(String location, List<Assignment> overrides, Configuration hadoop, InputCache cache) {
        List<Assignment> alone = new ArrayList<>(overrides);
        alone.add(new Assignment("sweep", "null"));
        return read(location, alone, hadoop, cache, true);
    }

    /** As {@link #read}, for the text of a case that need not be at its location. */
    public static Case parse(
            String location, String text, List<String> overrides, Configuration hadoop, InputCache cache) {
        return complete(location, new HoconCase(location, text, parse(overrides), hadoop, cache), null, false);
    }

    /** Reads as much of a case as is needed to find its sweep. */
    public static Outline outline(String location, List<Assignment> overrides, Configuration hadoop) {
        if (!isDeck(location)) {
            return new HoconOutline(location, overrides, hadoop);
        }
        List<Assignment> ofSweep = overrides.stream()
                .filter(one -> one.key().matches("sweep(\\..*)?"))
                .toList();
        return new DeckOutline(
                location,
                readSwept(location, overrides, hadoop, new InputCache()).resolved(),
                new Settings(ConfigFactory.empty(), ofSweep));
    }

    /** As {@link #read}, for a deck of any name. */
    public static Case readDeck(String location, List<String> overrides, DeckContext context) {
        List<Assignment> assignments = parse(overrides);
        return deck(location, TextFile.read(location, context.hadoop()), assignments, context);
    }

    /** Reads the overrides of a command that has no case, and so no setting but {@code run.device}. */
    public static DeviceChoice device(List<String> overrides) {
        Settings settings = new Settings(
                ConfigFactory.empty(), overrides.stream().map(Assignment::parse).toList());
        DeviceChoice device = CommonSettings.device(settings);
        settings.rejectUnread();
        return device;
    }

    /** The case of a deck with this text. */
    static Case deck(String location, String text, List<Assignment> overrides, DeckContext context) {
        DeckCase deck = new DeckCase(location, text, overrides, context);
        return complete(location, deck, deck.deck(), false);
    }

    private static Case read(
            String location, List<Assignment> overrides, Configuration hadoop, InputCache cache, boolean isSwept) {
        if (!isDeck(location)) {
            return complete(
                    location,
                    new HoconCase(location, TextFile.read(location, hadoop), overrides, hadoop, cache),
                    null,
                    isSwept);
        }
        DeckCase deck = new DeckCase(
                location, TextFile.read(location, hadoop), overrides, DeckContext.beside(location, hadoop));
        return complete(location, deck, deck.deck(), isSwept);
    }

    private static boolean isDeck(String location) {
        return location.toLowerCase(Locale.ROOT).endsWith(DECK_ENDING);
    }

    private static List<Assignment> parse(List<String> overrides) {
        return overrides.stream().map(Assignment::parse).toList();
    }

    private static Case complete(String location, ParsedCase reading, @Nullable Deck deck, boolean isSwept) {
        Settings settings = reading.common();
        SolverSettings solver = CommonSettings.solver(settings, reading.solver());
        RunSettings run = CommonSettings.run(settings, reading.problem().grid());
        OutputSettings output = CommonSettings.output(
                settings,
                reading.problem(),
                deck == null && !isSwept ? List.of(OutputSettings.Format.ZARR) : List.of());
        settings.rejectUnread();
        return new Case(
                FilenameUtils.getBaseName(location),
                reading.problem(),
                solver,
                run,
                output,
                reading.notices(),
                reading.resolved(solver, run.device().label())
                        + output.resolved(reading.problem().legend()),
                reading.gridOrigin(),
                reading.files(),
                deck,
                reading.refinement(),
                reading.fit(),
                isSwept);
    }
}
