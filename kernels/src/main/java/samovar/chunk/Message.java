package samovar.chunk;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.reduce.Summary;

/**
 * What one chunk sends in an exchange.
 *
 * @param to the key of the chunk that gets it, or null for every chunk, the sender included
 */
public record Message(@Nullable Index to, Serializable content) implements Serializable {
    public static Message toAll(Serializable content) {
        return new Message(null, content);
    }

    /**
     * The one data mover: a message about each part of a box that the sender holds and one of these chunks wants.
     *
     * @param wanted the boxes that the chunk with a key wants
     */
    static List<Message> route(
            Box held, List<Index> keys, Function<Index, List<Box>> wanted, Function<Box, Serializable> content) {
        return keys.stream()
                .flatMap(key -> wanted.apply(key).stream()
                        .map(box -> box.intersect(held))
                        .filter(box -> !box.isEmpty())
                        .map(box -> new Message(key, content.apply(box))))
                .collect(ArrayList::new, List::add, List::addAll);
    }

    /** From a chunk's own cells to the other chunks. */
    static List<Message> route(Chunk sender, Function<Index, List<Box>> wanted, Function<Box, Serializable> content) {
        List<Index> others = sender.decomposition().layout().keys().stream()
                .filter(key -> !key.equals(sender.key()))
                .toList();
        return route(sender.own(), others, wanted, content);
    }

    /** The contents of one type among these messages. */
    public static <T> List<T> contents(List<Message> messages, Class<T> type) {
        return messages.stream()
                .map(Message::content)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** Merges the summaries of one type among these messages, and throws unless there is one from every chunk. */
    public static <S extends Summary<S>> S sum(Chunk receiver, List<Message> messages, Class<S> type) {
        List<S> parts = contents(messages, type);
        long chunks = receiver.decomposition().layout().counts().product();
        if (parts.size() != chunks) {
            throw new IllegalStateException(
                    "chunk " + receiver.key() + " got " + parts.size() + " partial sums from " + chunks + " chunks");
        }
        return parts.stream().reduce(Summary::merge).orElseThrow();
    }
}
