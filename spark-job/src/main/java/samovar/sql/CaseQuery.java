package samovar.sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import samovar.api.Job;
import samovar.api.Outcome;
import samovar.api.SweepOutcome;
import samovar.input.Cases;
import samovar.input.settings.TextFile;
import samovar.input.sweep.SweepReader;
import samovar.input.table.CaseTable;
import samovar.physics.BadInputException;
import samovar.storage.Location;
import samovar.sweep.RunRow;
import samovar.sweep.SweepTable;
import samovar.sweep.TypedColumn;

/** The run or sweep that a reader's options name. */
final class CaseQuery {
    private static final String FOLDER = "folder";

    /** Any other option is an override. */
    private static final Set<String> OPTIONS =
            Set.of("case", "path", "command", "out", "overwrite", "parameters", "overrides", "job-id");

    private final JavaSparkContext spark;
    private final Configuration hadoop;
    private final CaseInsensitiveStringMap options;
    private final String location;
    private final List<String> overrides;
    private final @Nullable CaseTable parameters;

    /** Collects the parameters, if there are any. */
    CaseQuery(SparkSession session, CaseInsensitiveStringMap options) {
        this.spark = JavaSparkContext.fromSparkContext(session.sparkContext());
        this.hadoop = spark.hadoopConfiguration();
        this.options = options;
        this.location = options.getOrDefault("case", options.getOrDefault("path", ""));
        if (location.isEmpty()) {
            throw new BadInputException("the option case is missing. Accepted: the path or URI of a case or a deck");
        }
        this.overrides = overrides(options);
        this.parameters =
                options.containsKey("parameters") ? ParameterTable.of(session, options.get("parameters")) : null;
    }

    List<TypedColumn> columns() {
        List<TypedColumn> results = isSweep()
                ? SweepTable.columns(sweepReader().read())
                : RunRow.columns(Cases.read(location, overrides, hadoop));
        return Stream.concat(Stream.of(new TypedColumn(FOLDER, String.class)), results.stream())
                .toList();
    }

    /** Returns the rows, as the text of each column. */
    List<Map<String, String>> solve() {
        Job job = Job.of(location)
                .overrides(overrides)
                .overwrite(choice("overwrite", "false", "true").equals("true"));
        if (options.containsKey("out")) {
            job.out(options.get("out"));
        }
        if (options.containsKey("job-id")) {
            ClientSource.watch(options.get("job-id"), job);
        }
        if (parameters != null) {
            job.table(
                    parameters.keys(),
                    parameters.rows().stream().map(CaseTable.Values::cells).toList());
        }
        try {
            return isSweep() ? rows(job.sweep(spark)) : List.of(row(job.run(spark)));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the results: " + e.getMessage(), e);
        }
    }

    private Map<String, String> row(Outcome run) throws IOException {
        Map<String, String> row =
                new LinkedHashMap<>(Map.of(FOLDER, at(run.folder()).path().toString()));
        row.putAll(RunRow.cells(Cases.read(location, overrides, hadoop), run.json()));
        return row;
    }

    private List<Map<String, String>> rows(SweepOutcome sweep) throws IOException {
        Location folder = at(sweep.folder());
        List<Map<String, String>> rows = SweepTable.read(at(sweep.table()));
        rows.forEach(row -> row.put(FOLDER, folder.path() + "/" + row.get("case")));
        return rows;
    }

    private Location at(String place) throws IOException {
        return new Location(TextFile.path(place), hadoop);
    }

    private boolean isSweep() {
        if (!options.containsKey("command")) {
            return sweepReader().hasSweep();
        }
        boolean isSweep = choice("command", "run", "sweep").equals("sweep");
        if (!isSweep && parameters != null) {
            throw new BadInputException(
                    "the option command is run, but parameters need a sweep. Leave one of them out");
        }
        return isSweep;
    }

    private SweepReader sweepReader() {
        return new SweepReader(location, overrides, parameters, hadoop);
    }

    /** The first of the two is the default. */
    private String choice(String option, String first, String second) {
        String found = options.getOrDefault(option, first).toLowerCase(Locale.ROOT);
        if (!found.equals(first) && !found.equals(second)) {
            throw new BadInputException(
                    "the option " + option + " is '" + options.get(option) + "'. Accepted: " + first + " or " + second);
        }
        return found;
    }

    /** Options have no order. Sorted, a group comes before the keys in it. */
    private static List<String> overrides(CaseInsensitiveStringMap options) {
        List<String> all = new ArrayList<>();
        new TreeMap<>(options.asCaseSensitiveMap()).forEach((key, value) -> {
            if (!OPTIONS.contains(key.toLowerCase(Locale.ROOT))) {
                all.add(key + "=" + value);
            }
        });
        String listed = options.getOrDefault("overrides", "[]");
        try {
            String[] assignments = new ObjectMapper().readValue(listed, String[].class);
            if (assignments != null && !Arrays.asList(assignments).contains(null)) {
                all.addAll(List.of(assignments));
                return all;
            }
        } catch (JsonProcessingException e) {
            // Refused below.
        }
        throw new BadInputException(
                "the option overrides is '" + listed + "'. Accepted: a JSON list such as [\"vars.watts=12\"]");
    }
}
