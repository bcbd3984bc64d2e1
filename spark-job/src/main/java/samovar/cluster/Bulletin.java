package samovar.cluster;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.util.CollectionAccumulator;
import samovar.chunk.Message;

/**
 * The messages to all of one exchange, such as partial inner products. They go to the driver with the outcomes of the
 * first stage's tasks, and out again with the second stage's code, which Spark serialises only then. In the shuffle, they
 * would have every partition fetch from every other.
 */
final class Bulletin implements Serializable {
    private static final long serialVersionUID = 1;

    /** What the tasks of the first stage write on. */
    record Board(CollectionAccumulator<Notice> notices) implements Serializable {
        /** Takes the partition that has the message already, or -1. */
        void post(int known, Message message) {
            notices.add(new Notice(known, message));
        }
    }

    record Notice(int known, Message message) implements Serializable {}

    private final transient Board board;
    private List<Notice> posted = List.of();

    Bulletin(SparkContext spark) {
        CollectionAccumulator<Notice> notices = new CollectionAccumulator<>();
        // Without a name, it stays out of Spark's pages and event log.
        spark.register(notices);
        board = new Board(notices);
    }

    Board board() {
        return board;
    }

    /** In a task of the second stage: the messages that its partition lacks. */
    List<Message> newTo(int partition) {
        return posted.stream()
                .filter(notice -> notice.known != partition)
                .map(Notice::message)
                .toList();
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        posted = List.copyOf(board.notices.value());
        out.defaultWriteObject();
    }
}
