package samovar.chunk;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import samovar.device.Device;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.reduce.Summary;

/**
 * Chunks that share this JVM: all of a grid's, or one partition's. Those of one device take turns, each with the whole of it,
 * while the devices work at once. They exchange among themselves in memory. An interrupt stops them between two rounds.
 */
public final class LocalChunks implements Chunks, AutoCloseable {
    private final List<Chunk> chunks;
    private final DeviceThreads devices;
    private final Map<Index, Chunk> byKey = new HashMap<>();

    /** What each chunk has been sent, between the two halves of an exchange. */
    private final Map<Index, List<Message>> inboxes = new ConcurrentHashMap<>();

    /** Takes chunks of one decomposition. */
    public LocalChunks(List<Chunk> chunks) {
        this.chunks = List.copyOf(chunks);
        this.devices = new DeviceThreads(this.chunks);
        chunks.forEach(chunk -> byKey.put(chunk.key(), chunk));
    }

    /** Opens every chunk of a grid. */
    public static LocalChunks open(Device device, Decomposition decomposition) {
        return new LocalChunks(
                Chunk.open(device, decomposition, decomposition.layout().keys()));
    }

    @Override
    public Decomposition decomposition() {
        return chunks.get(0).decomposition();
    }

    @Override
    public boolean areTogether() {
        return chunks.size() == decomposition().layout().counts().product();
    }

    @Override
    public <S extends Summary<S>> S apply(Task<S> task) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the run was interrupted");
        }
        return devices.map(task::run).stream().reduce(Summary::merge).orElseThrow();
    }

    @Override
    public <S extends Summary<S>> S exchange(Sender sender, Receiver<S> receiver) {
        send(sender);
        return receive(List.of(), receiver);
    }

    /** The first half of an exchange. Returns the messages for chunks elsewhere, and those to all. */
    public List<Message> send(Sender sender) {
        inboxes.clear();
        // A sender may change its own halo, so no strip moves until all have sent.
        List<List<Message>> sent = devices.map(sender::send);
        List<Message> leaving = new ArrayList<>();
        for (int n = 0; n < chunks.size(); n++) {
            for (Message message : sent.get(n)) {
                dispatch(chunks.get(n), message, leaving);
            }
        }
        return leaving;
    }

    /** The second half, given the messages from chunks elsewhere. */
    public <S extends Summary<S>> S receive(List<Message> arrived, Receiver<S> receiver) {
        arrived.forEach(this::deliver);
        return apply(
                chunk -> receiver.receive(chunk, Objects.requireNonNullElse(inboxes.remove(chunk.key()), List.of())));
    }

    @Override
    public void close() {
        chunks.forEach(Chunk::close);
    }

    private void dispatch(Chunk from, Message message, List<Message> leaving) {
        Chunk to = byKey.get(message.to());
        if (message.content() instanceof Halo.Transfer strip) {
            if (to == null) {
                // In tiles, since the collector takes every large array that is dropped as a cause to search the heap.
                for (Box tile : Chunk.tiles(strip.box())) {
                    leaving.add(new Message(
                            message.to(), new HaloStrip(strip.field(), tile, from.read(strip.field(), tile))));
                }
                return;
            }
            to.take(strip.field(), strip.box(), from);
        }
        if (to == null) {
            leaving.add(message);
        }
        if (to != null || message.to() == null) {
            deliver(message);
        }
    }

    private void deliver(Message message) {
        for (Index key : message.to() == null ? byKey.keySet() : List.of(message.to())) {
            inboxes.computeIfAbsent(key, any -> new ArrayList<>()).add(message);
        }
    }
}
