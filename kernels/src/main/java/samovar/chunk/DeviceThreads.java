package samovar.chunk;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Works on some chunks with a thread for each of their devices. The chunks of one device take turns. */
final class DeviceThreads {
    /** They mostly wait for their cards, so their number has nothing to do with the cores. */
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "samovar-device");
        thread.setDaemon(true);
        return thread;
    });

    /** Runs of consecutive chunks that share a device. */
    private final List<List<Chunk>> shares = new ArrayList<>();

    DeviceThreads(List<Chunk> chunks) {
        int from = 0;
        for (int to = 1; to <= chunks.size(); to++) {
            if (to == chunks.size()
                    || !chunks.get(to)
                            .workspace()
                            .sharesDeviceWith(chunks.get(from).workspace())) {
                shares.add(chunks.subList(from, to));
                from = to;
            }
        }
    }

    /** The answers, in the order of the chunks. If the work throws, so does this, once every thread has ended. */
    <T> List<T> map(Function<Chunk, T> work) {
        if (shares.size() == 1) {
            return inTurn(shares.get(0), work);
        }
        List<CompletableFuture<List<T>>> answers = shares.stream()
                .map(share -> CompletableFuture.supplyAsync(() -> inTurn(share, work), THREADS))
                .toList();
        try {
            CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
        }
        return answers.stream().flatMap(answer -> answer.join().stream()).toList();
    }

    private static <T> List<T> inTurn(List<Chunk> share, Function<Chunk, T> work) {
        List<T> answers = new ArrayList<>();
        share.forEach(chunk -> answers.add(work.apply(chunk)));
        return answers;
    }
}
