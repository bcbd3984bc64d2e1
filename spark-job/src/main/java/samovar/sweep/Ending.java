package samovar.sweep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.spark.TaskKilledException;
import samovar.news.Failure;
import samovar.output.Json;
import samovar.output.Result;

/**
 * How a case ended.
 *
 * @param json the fields of result.json
 */
record Ending(String json) {
    static Ending of(Result result) {
        return new Ending(result.json().toString());
    }

    static Ending failed(String reason) {
        return new Ending(JsonNodeFactory.instance
                .objectNode()
                .put("status", "failed")
                .put("error", reason)
                .toString());
    }

    /** Runs a case. Only a cancellation is thrown: any other failure is the case's own. */
    static Ending of(Supplier<Result> run) {
        try {
            return of(run.get());
        } catch (CancellationException | TaskKilledException e) {
            throw e;
        } catch (RuntimeException | OutOfMemoryError e) {
            return failed(Failure.of(e).message());
        }
    }

    JsonNode fields() {
        return Json.reread(json);
    }

    boolean isOk() {
        return fields().path("status").asText().equals("ok");
    }
}
