package samovar.cli;

import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Logger;
import org.slf4j.helpers.BasicMDCAdapter;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * The launcher's logging: Log4j, but started only when Spark or Samovar asks for a logger, since that takes a quarter of
 * a small run's time. The Hadoop classes that are loaded before then serve local files, and stay silent.
 */
public final class DeferredLogging implements SLF4JServiceProvider {
    private final IMarkerFactory markers = new BasicMarkerFactory();
    private final MDCAdapter context = new BasicMDCAdapter();
    private volatile @Nullable ILoggerFactory started;

    @Override
    public ILoggerFactory getLoggerFactory() {
        return this::logger;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return context;
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0.99";
    }

    @Override
    public void initialize() {}

    private Logger logger(String name) {
        return started == null && name.startsWith("org.apache.hadoop.")
                ? NOPLogger.NOP_LOGGER
                : log4j().getLogger(name);
    }

    private synchronized ILoggerFactory log4j() {
        if (started == null) {
            SLF4JServiceProvider log4j = new org.apache.logging.slf4j.SLF4JServiceProvider();
            log4j.initialize();
            started = log4j.getLoggerFactory();
        }
        return started;
    }
}
