package samovar.result;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a step or a run has found. Each kind declares its values once, in {@link #fields}; result.json, history.csv, a
 * sweep's table and the report's charts are all made from that list.
 */
public interface Results extends Serializable {
    Results NONE = Nothing.NOTHING;

    /** In the order of a table's columns. */
    List<ResultField> fields();

    /** These, and then some more. */
    default Results and(List<ResultField> more) {
        return more.isEmpty()
                ? this
                : new Listed(Stream.concat(fields().stream(), more.stream()).toList());
    }

    /** As result.json holds them: maps within maps, by the fields' paths. */
    @SuppressWarnings("unchecked")
    default Map<String, Object> tree() {
        Map<String, Object> root = new LinkedHashMap<>();
        for (ResultField field : fields()) {
            Map<String, Object> group = root;
            int last = field.path().size() - 1;
            for (String name : field.path().subList(0, last)) {
                group = (Map<String, Object>) group.computeIfAbsent(name, any -> new LinkedHashMap<>());
            }
            group.put(field.path().get(last), field.value());
        }
        return root;
    }

    /** Any values. */
    record Listed(List<ResultField> fields) implements Results {}

    /** The results of a step that reads nothing. */
    enum Nothing implements Results {
        NOTHING;

        @Override
        public List<ResultField> fields() {
            return List.of();
        }
    }
}
