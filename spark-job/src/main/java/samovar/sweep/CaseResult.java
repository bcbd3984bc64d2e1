package samovar.sweep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.TaskKilledException;
import samovar.output.Json;
import samovar.output.Result;
import samovar.run.Failure;
import samovar.run.GridLimitException;

/**
 * How a case ended.
 *
 * @param json the fields of result.json
 */
record CaseResult(String json) {
    /** Marks the failure of a run that the whole cluster could carry on. */
    private static final String OUTGROWN = "outgrown";

    static CaseResult of(Result result) {
        return new CaseResult(result.json().toString());
    }

    static CaseResult failed(String reason) {
        return new CaseResult(JsonNodeFactory.instance
                .objectNode()
                .put("status", "failed")
                .put("error", reason)
                .toString());
    }

    /** Runs a case. */
    static CaseResult of(Supplier<Result> run) {
        return guarded(() -> of(run.get()), failure -> failure);
    }

    /** Does other work on a case, and returns its result if that fails. */
    static Optional<CaseResult> ifFails(Runnable work) {
        return guarded(
                () -> {
                    work.run();
                    return Optional.empty();
                },
                Optional::of);
    }

    /** Only a cancellation is thrown: any other failure is the case's own. */
    private static <T> T guarded(Supplier<T> work, Function<CaseResult, T> onFailure) {
        try {
            return work.get();
        } catch (CancellationException | TaskKilledException e) {
            throw e;
        } catch (GridLimitException e) {
            ObjectNode fields = (ObjectNode) failed(Failure.of(e).message()).fields();
            return onFailure.apply(new CaseResult(fields.put(OUTGROWN, true).toString()));
        } catch (Exception | OutOfMemoryError | StackOverflowError | LinkageError e) {
            // Scala throws checked exceptions without declaring them.
            return onFailure.apply(failed(Failure.of(e).message()));
        }
    }

    JsonNode fields() {
        return Json.reread(json);
    }

    /** Whether its automatic grid ran out of memory. */
    boolean hasOutgrownItsTask() {
        return fields().has(OUTGROWN);
    }

    boolean isOk() {
        return fields().path("status").asText().equals("ok");
    }
}
