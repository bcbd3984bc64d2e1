package samovar.device.select;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import samovar.device.Device;
import samovar.device.DeviceException;
import samovar.device.Plan;
import samovar.device.SizeLimit;
import samovar.device.Workspace;

/** Several cards of one JVM as one device. Each takes a run of neighbouring chunks, and one that gets none is not opened. */
record Cards(List<? extends Device> cards) implements Device {
    static Device of(List<? extends Device> cards) {
        return cards.size() == 1 ? cards.get(0) : new Cards(cards);
    }

    @Override
    public String kind() {
        return cards.get(0).kind();
    }

    @Override
    public String name() {
        return cards.stream().map(Device::name).distinct().collect(Collectors.joining(", "));
    }

    @Override
    public int units() {
        return cards.size();
    }

    @Override
    public List<Workspace> open(List<Plan> plans) {
        int used = Math.min(cards.size(), plans.size());
        List<Workspace> workspaces = new ArrayList<>();
        try {
            for (int card = 0; card < used; card++) {
                workspaces.addAll(
                        cards.get(card).open(plans.subList(workspaces.size(), (card + 1) * plans.size() / used)));
            }
        } catch (DeviceException | OutOfMemoryError e) {
            workspaces.forEach(Workspace::close);
            throw e;
        }
        return workspaces;
    }

    @Override
    public SizeLimit limit() {
        List<SizeLimit> limits = cards.stream().map(Device::limit).toList();
        return plan -> limits.stream().allMatch(limit -> limit.admits(plan));
    }

    @Override
    public long bytesFor(Plan plan) {
        return cards.get(0).bytesFor(plan);
    }
}
