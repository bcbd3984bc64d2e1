package samovar.chunk;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.grid.Index;
import samovar.reduce.Summary;

/**
 * What one chunk sends in an exchange.
 *
 * @param to the key of the chunk that gets it, or null for every chunk, the sender included
 */
public record Letter(@Nullable Index to, Serializable content) implements Serializable {
    public static Letter toAll(Serializable content) {
        return new Letter(null, content);
    }

    public boolean isFor(Index key) {
        return to == null || to.equals(key);
    }

    /** The contents of one type among these letters. */
    public static <T> List<T> contents(List<Letter> letters, Class<T> type) {
        return letters.stream()
                .map(Letter::content)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** Merges the summaries of one type among these letters, and throws unless there is one from every chunk. */
    public static <S extends Summary<S>> S sum(Chunk receiver, List<Letter> letters, Class<S> type) {
        List<S> parts = contents(letters, type);
        long chunks = receiver.decomposition().layout().counts().product();
        if (parts.size() != chunks) {
            throw new IllegalStateException(
                    "chunk " + receiver.key() + " got " + parts.size() + " partial sums from " + chunks + " chunks");
        }
        return parts.stream().reduce(Summary::merge).orElseThrow();
    }
}
