package samovar.news;

/** Whoever waits for a run or a sweep. It is called on the thread that runs it. */
public interface Audience {
    /** A line worth keeping. */
    void note(String line);

    /** News that replaces the last. */
    void hear(News news);
}
