package samovar.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import samovar.cluster.SharedSpark;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.output.ResultFolder;
import samovar.output.RunRecord;

/** The result of a case that has run, as a rule on the tests' Spark. */
record SolvedCase(JsonNode result) {
    private static final Configuration HADOOP = new Configuration();

    static SolvedCase of(Path file, Path out, String... overrides) {
        Case input = Cases.read(file.toString(), List.of(overrides), HADOOP);
        ResultFolder folder = ResultFolder.open(input, out.toString(), true, HADOOP);
        return new SolvedCase(
                Runner.run(input, SharedSpark.local(), folder, Observer.NONE).json());
    }

    /** Solved on the CPU with no Spark and no folder. */
    static SolvedCase here(Path file, String... overrides) {
        Case input = Cases.read(file.toString(), List.of(ArrayUtils.add(overrides, "run.device=cpu")), HADOOP);
        return new SolvedCase(
                Runner.runHere(input, RunRecord.NONE, Observer.NONE).json());
    }

    /** The number at a dotted field, or NaN. */
    double get(String field) {
        return result.at("/" + field.replace('.', '/')).asDouble(Double.NaN);
    }

    /** All that must not depend on the layout, at full precision. */
    String bits() {
        return ((ObjectNode) result.deepCopy())
                .remove(List.of("chunks", "seconds"))
                .toString();
    }
}
