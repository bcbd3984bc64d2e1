package samovar.cluster;

import java.util.BitSet;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFirehoseListener;
import org.apache.spark.scheduler.LiveListenerBus;
import org.apache.spark.scheduler.ReplayListenerBus;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/**
 * Keeps the rounds out of Spark's event log, to which each would add some 30 KB. No setting can do that for some jobs
 * alone, or once Spark runs. So this takes the logger's place in its queue, for good, and passes on all other events.
 */
final class EventLogFilter extends SparkFirehoseListener {
    private final LiveListenerBus bus;
    private final SparkListener logger;
    private final ReplayListenerBus toLogger = new ReplayListenerBus();

    // By id. A task that is killed may end after its job, so none is forgotten.
    private final BitSet jobs = new BitSet();
    private final BitSet stages = new BitSet();

    private boolean hasTakenOver;

    private EventLogFilter(LiveListenerBus bus, SparkListener logger) {
        this.bus = bus;
        this.logger = logger;
        toLogger.addListener(logger);
    }

    /** Does nothing if Spark keeps no log, or has a filter. */
    static synchronized void install(SparkContext spark) {
        LiveListenerBus bus = spark.listenerBus();
        if (spark.eventLogger().isDefined() && bus.listeners().stream().noneMatch(EventLogFilter.class::isInstance)) {
            bus.addToEventLogQueue(new EventLogFilter(bus, spark.eventLogger().get()));
            bus.post(new Handover());
        }
    }

    /** Lets the filter take over before the first round. */
    private static final class Handover implements SparkListenerEvent {
        @Override
        public boolean logEvent() {
            return false;
        }
    }

    @Override
    public void onEvent(SparkListenerEvent event) {
        if (!hasTakenOver) {
            // The logger is ahead in the queue, and has had this event. So none is lost, or logged twice.
            bus.removeListener(logger);
            hasTakenOver = true;
        } else if (!belongsToARound(event)) {
            toLogger.postToAll(event);
        }
    }

    private boolean belongsToARound(SparkListenerEvent event) {
        if (event instanceof SparkListenerJobStart job && PinnedJobs.started(job)) {
            jobs.set(job.jobId());
            job.stageInfos().foreach(stage -> {
                stages.set(stage.stageId());
                return stage;
            });
            return true;
        }
        return event instanceof SparkListenerJobEnd job ? jobs.get(job.jobId()) : isOfAStageOfOurs(event);
    }

    private boolean isOfAStageOfOurs(SparkListenerEvent event) {
        if (event instanceof SparkListenerStageSubmitted stage) {
            return stages.get(stage.stageInfo().stageId());
        }
        if (event instanceof SparkListenerStageCompleted stage) {
            return stages.get(stage.stageInfo().stageId());
        }
        if (event instanceof SparkListenerTaskStart task) {
            return stages.get(task.stageId());
        }
        return event instanceof SparkListenerTaskEnd task && stages.get(task.stageId());
    }
}
