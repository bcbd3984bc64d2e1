package samovar.cluster;

import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;
import samovar.device.Device;
import samovar.device.select.DeviceChoice;

/** The device of the calling task. Code that runs in a task opens its device here, never from the choice itself. */
public final class TaskDevice {
    /** The name under which Spark schedules GPUs. */
    static final String RESOURCE = "gpu";

    private TaskDevice() {}

    /** Where Spark schedules GPUs, the choice is confined to the cards that it assigned to this task. */
    public static Device open(DeviceChoice choice) {
        TaskContext task = TaskContext.get();
        ResourceInformation cards = task == null ? null : task.resourcesJMap().get(RESOURCE);
        return cards == null ? choice.open() : choice.open(List.of(cards.addresses()));
    }
}
