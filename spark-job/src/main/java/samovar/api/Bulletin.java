package samovar.api;

import java.util.ArrayList;
import java.util.List;
import samovar.news.Audience;
import samovar.news.News;

/** Keeps a job's news for those who poll, and passes it to the one who listens. */
final class Bulletin implements Audience {
    private final List<String> notes = new ArrayList<>();
    private volatile Progress progress = new Progress(News.NONE);
    private volatile Listener listener = new Listener() {};

    void sendTo(Listener listener) {
        this.listener = listener;
    }

    @Override
    public void note(String line) {
        synchronized (notes) {
            notes.add(line);
        }
        listener.note(line);
    }

    @Override
    public void hear(News news) {
        Progress latest = new Progress(news);
        progress = latest;
        listener.progress(latest);
    }

    Progress progress() {
        return progress;
    }

    List<String> notes() {
        synchronized (notes) {
            // py4j cannot reach into the hidden classes of List.copyOf.
            return new ArrayList<>(notes);
        }
    }
}
