package samovar.input.sweep;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import samovar.input.settings.TextFile;
import samovar.input.table.CaseTable;
import samovar.physics.BadInputException;

/**
 * One thing that a sweep varies: a key of its grid, or its table. The sweep has a case for every combination of levels.
 *
 * @param where the place at which its keys are named
 * @param levels each gives values to some of the keys
 */
record Factor(String where, List<String> keys, List<List<Choice>> levels) {
    static Factor of(String key, String where, List<String> values) {
        return new Factor(
                where,
                List.of(key),
                values.stream()
                        .map(value -> List.of(new Choice(key, value, where)))
                        .toList());
    }

    static Factor ofTable(String location, Configuration hadoop) {
        CaseTable table = CaseTable.parse(location, TextFile.read(location, hadoop));
        return ofTable(table, location + ":" + table.headerLine(), line -> location + ":" + line);
    }

    static Factor ofTable(CaseTable given) {
        return ofTable(given, "the parameters", row -> "row " + row + " of the parameters");
    }

    /** An empty cell leaves its key as the case has it. */
    private static Factor ofTable(CaseTable table, String header, LongFunction<String> where) {
        if (table.rows().isEmpty()) {
            throw new BadInputException(header + ": the table has no row below its header; give one for each case");
        }
        List<List<Choice>> levels = table.rows().stream()
                .map(row -> IntStream.range(0, table.keys().size())
                        .mapToObj(
                                n -> new Choice(table.keys().get(n), row.cells().get(n), where.apply(row.line())))
                        .filter(choice -> !choice.text().isEmpty())
                        .toList())
                .toList();
        return new Factor(header, table.keys(), levels);
    }

    /** The same, with each key spelt anew. */
    Factor respelt(UnaryOperator<String> spelling) {
        Map<String, String> spelt = keys.stream().distinct().collect(Collectors.toMap(key -> key, spelling));
        return new Factor(
                where,
                keys.stream().map(spelt::get).toList(),
                levels.stream()
                        .map(level -> level.stream()
                                .map(choice -> new Choice(
                                        Objects.requireNonNull(spelt.get(choice.key())), choice.text(), choice.where()))
                                .toList())
                        .toList());
    }
}
