package samovar.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import samovar.cluster.SparkFailures;

/** How a run ended: the contents of result.json. */
public final class Result {
    private final ObjectNode fields;

    Result(ObjectNode fields) {
        this.fields = fields;
    }

    public boolean isOk() {
        return fields.path("status").asText().equals("ok");
    }

    /** A copy of the fields, under their names in result.json. */
    public JsonNode json() {
        return fields.deepCopy();
    }

    /** Collects the fields as a run comes to know them, so that one that fails still says how far it came. */
    public static final class Builder {
        private final ObjectNode progress = Json.object();
        private final ObjectNode recovery = Json.object().put("rollbacks", 0);
        private final ObjectNode layout = Json.object();
        private final ObjectNode seconds = Json.object();
        private final ObjectNode answers = Json.object();

        public Builder progress(int steps, double time, long iterations) {
            progress.put("steps", steps).put("time", time).put("iterations", iterations);
            return this;
        }

        public Builder rollbacks(int count) {
            recovery.put("rollbacks", count);
            return this;
        }

        public Builder resumedFrom(int step) {
            recovery.put("resumed-from", step);
            return this;
        }

        public Builder layout(String device, String deviceName, List<Integer> cells, List<Integer> chunks) {
            layout.put("device", device).put("device-name", deviceName).set("chunks", Json.tree(chunks));
            layout.putObject("grid").set("cells", Json.tree(cells));
            return this;
        }

        /** The largest error of a value, as a share of its range; infinite if one has no bound. */
        public Builder accuracy(double share) {
            ((ObjectNode) layout.required("grid")).put("accuracy-reached", Double.isFinite(share) ? share : null);
            return this;
        }

        public Builder seconds(String phase, double duration) {
            seconds.put(phase, duration);
            return this;
        }

        /** Takes the physics' own fields: numbers, text, and lists and maps of those. */
        public Builder answers(Map<String, Object> values) {
            values.forEach((name, value) -> answers.set(name, Json.tree(value)));
            return this;
        }

        public Result ok() {
            return build(Json.versioned().put("status", "ok"));
        }

        public Result failed(Throwable cause) {
            return build(Json.versioned().put("status", "failed").put("error", SparkFailures.reason(cause)));
        }

        private Result build(ObjectNode fields) {
            fields.setAll(progress);
            fields.setAll(recovery);
            fields.setAll(layout);
            fields.set("seconds", seconds);
            fields.setAll(answers);
            return new Result(fields.deepCopy());
        }
    }
}
