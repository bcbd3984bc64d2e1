package samovar.input.sweep;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigUtil;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.input.data.InputCache;
import samovar.input.settings.Assignment;
import samovar.input.settings.Group;
import samovar.input.settings.Outline;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.table.CaseTable;
import samovar.physics.BadInputException;

/** Reads a sweep, and with it every one of its cases. */
public final class SweepReader {
    private final String location;
    private final List<Assignment> overrides;
    private final @Nullable CaseTable table;
    private final Configuration hadoop;
    private final Outline outline;
    private final InputCache cache = new InputCache();
    private final Set<String> notices = new LinkedHashSet<>();

    /** The input files of the cases that were accepted. */
    private final Set<Path> soundFiles = new HashSet<>();

    /** Each refusal that is not a failure to read a file, with the files that its case had opened. */
    private final Map<BadInputException, Set<Path>> refusals = new LinkedHashMap<>();

    /** Takes what {@link Cases#read} does. */
    public SweepReader(String location, List<String> overrides, Configuration hadoop) {
        this(location, overrides, null, hadoop);
    }

    /** The same, with a table that stands in place of {@code sweep.table}. */
    public SweepReader(String location, List<String> overrides, @Nullable CaseTable table, Configuration hadoop) {
        this.location = location;
        this.table = table;
        this.overrides = Stream.concat(
                        overrides.stream(), table == null ? Stream.of() : Stream.of("sweep.table=parameters"))
                .map(Assignment::parse)
                .toList();
        this.hadoop = hadoop;
        this.outline = Cases.outline(location, this.overrides, hadoop);
    }

    public boolean hasSweep() {
        return outline.sweep().isPresent();
    }

    /** @throws BadInputException if the settings of any case are refused, or no case's input files can be read */
    public Sweep read() {
        Setting sweep = outline.sweep()
                .orElseThrow(() -> new BadInputException(location
                        + ": there is nothing to sweep. Give sweep.table, or values such as 'sweep.grid.vars.watts=[8, 12]';"
                        + " 'samovar run' solves a single case"));
        Group parts = new Group(sweep, "grid", "table", "random");
        List<Factor> factors = factors(parts);
        List<String> drawn =
                parts.has("random") ? factors.get(factors.size() - 1).keys() : List.of();
        List<String> keys = keys(factors);
        double count =
                factors.stream().mapToDouble(factor -> factor.levels().size()).reduce(1, (a, b) -> a * b);
        if (count > Sweep.MOST_CASES) {
            throw sweep.problem(String.format(
                    Locale.ROOT, "the sweep has %.0f cases, but may have at most %d", count, Sweep.MOST_CASES));
        }
        List<Point> points = combinations(factors).stream().map(this::point).toList();
        requireSoundSettings();
        if (points.stream().allMatch(point -> point.input() == null)) {
            throw new BadInputException(points.get(0).fault());
        }
        long repeats =
                points.size() - points.stream().map(Point::name).distinct().count();
        if (repeats > 0) {
            notices.add(sweep.where() + ": of the " + points.size() + " rows, " + repeats
                    + " would only repeat another's run, and will share its results; a swept key may have no effect");
        }
        String identity = identity(points);
        return new Sweep(identity, keys, drawn, points, List.copyOf(notices));
    }

    private List<Factor> factors(Group sweep) {
        List<Factor> factors = new ArrayList<>();
        sweep.find("table")
                .ifPresent(file -> factors.add(
                        table == null ? Factor.ofTable(outline.locate(file), hadoop) : Factor.ofTable(table)));
        sweep.find("grid").ifPresent(grid -> factors.addAll(GridFactors.read(grid)));
        sweep.find("random").ifPresent(random -> factors.add(RandomFactor.read(random)));
        if (factors.isEmpty()) {
            throw sweep.setting()
                    .problem("the sweep is empty; give sweep.table, or a key in sweep.grid or sweep.random");
        }
        return factors.stream()
                .map(factor -> factor.respelt(key -> CaseTable.isTag(key) ? key : sweepable(key, factor.where())))
                .toList();
    }

    private static List<String> keys(List<Factor> factors) {
        Set<String> keys = new LinkedHashSet<>();
        for (Factor factor : factors) {
            for (String key : factor.keys()) {
                if (!keys.add(key)) {
                    throw new BadInputException(
                            factor.where() + ": " + Spelling.quote(key) + " is swept twice; give it once");
                }
            }
        }
        return List.copyOf(keys);
    }

    private String sweepable(String key, String where) {
        List<String> path;
        try {
            path = outline.sweepable(ConfigUtil.splitPath(key), where);
        } catch (ConfigException.BadPath e) {
            throw new BadInputException(
                    where + ": " + Spelling.quote(key) + " is no key; a key is words joined by dots", e);
        }
        if (path.get(0).equals("sweep")) {
            throw new BadInputException(where + ": " + Spelling.quote(key) + " cannot itself be swept");
        }
        return ConfigUtil.joinPath(path);
    }

    /** An override of a key that every case sets changes nothing, so it is left out. */
    private String identity(List<Point> points) {
        List<Assignment> active = new ArrayList<>();
        for (Assignment override : overrides) {
            if (points.stream().anyMatch(point -> point.valueOf(override.key()).isEmpty())) {
                active.add(override);
            } else {
                notices.add(override.where() + " has no effect, as " + override.key() + " is swept");
            }
        }
        Outline identified = active.equals(overrides) ? outline : Cases.outline(location, active, hadoop);
        return DigestUtils.sha256Hex("sweep of " + identified.identity());
    }

    private static List<List<Choice>> combinations(List<Factor> factors) {
        List<List<Choice>> all = List.of(List.of());
        for (Factor factor : factors) {
            all = all.stream()
                    .flatMap(before -> factor.levels().stream()
                            .map(level -> Stream.concat(before.stream(), level.stream())
                                    .toList()))
                    .toList();
        }
        return all;
    }

    private Point point(List<Choice> choices) {
        Stream<Assignment> swept =
                choices.stream().filter(choice -> !choice.isTag()).map(Choice::assignment);
        try {
            Case input = Cases.readSwept(
                    location, Stream.concat(overrides.stream(), swept).toList(), hadoop, cache);
            notices.addAll(input.notices());
            soundFiles.addAll(cache.takeRequested());
            return Point.of(choices, input);
        } catch (BadInputException e) {
            String fault = String.valueOf(e.getMessage());
            // A swept value reaches its case as an override, but the user wrote it elsewhere.
            for (Choice choice : choices) {
                fault = fault.replace(choice.assignment().where(), choice.where());
            }
            Set<Path> files = cache.takeRequested();
            if (!(e.getCause() instanceof IOException)) {
                String which = "That is in the sweep's case with " + Point.label(choices) + ".";
                refusals.put(new BadInputException(fault + System.lineSeparator() + which, e), files);
            }
            return Point.unreadable(choices, fault);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError | LinkageError e) {
            // A damaged file can break the library that decodes it in any way.
            cache.takeRequested();
            return Point.unreadable(choices, "cannot read the case's files: " + e);
        }
    }

    /**
     * A refused setting refuses the sweep. But a file can be read and still not suit its case, as an image with too few
     * axes does. So a case that opened a file which no accepted case uses is only a failed row.
     */
    private void requireSoundSettings() {
        refusals.forEach((refusal, files) -> {
            if (soundFiles.containsAll(files)) {
                throw refusal;
            }
        });
    }
}
