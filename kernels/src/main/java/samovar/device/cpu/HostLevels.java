package samovar.device.cpu;

import java.util.List;
import samovar.device.CoarseBlock;
import samovar.device.Plan;
import samovar.device.TierLevels;

/** A tier of structured levels. They run on the host whatever the device, and round alike. */
public final class HostLevels implements TierLevels {
    private final Plan plan;
    private final Hierarchy hierarchy;

    /** Builds the plan's levels from the operator of the first, over the whole window. */
    public HostLevels(Plan plan, CoarseBlock operator) {
        this.plan = plan;
        hierarchy = Hierarchy.of(plan.levels(), operator.coefficients());
    }

    /** The bytes of Java heap that the levels of this plan take. */
    public static long bytesFor(Plan plan) {
        return Hierarchy.bytesFor(plan.levels(), CpuLevel.F);
    }

    @Override
    public CoarseBlock bottomOperator() {
        return CoarseBlock.of(hierarchy.bottom().matrix.read(plan.bottomOwn()));
    }

    @Override
    public CoarseBlock descend(CoarseBlock f) {
        hierarchy.level(0).write(CpuLevel.F, f.floats(0));
        for (int n = 0; n < hierarchy.depth(); n++) {
            hierarchy.down(n);
        }
        return CoarseBlock.of(plan.bottomOwn(), hierarchy.bottom().read(CpuLevel.F, plan.bottomOwn()));
    }

    @Override
    public CoarseBlock ascend(CoarseBlock x) {
        hierarchy.bottom().write(CpuLevel.X, x.floats(0));
        for (int n = hierarchy.depth() - 1; n >= 0; n--) {
            hierarchy.up(n, List.of());
        }
        return CoarseBlock.of(plan.own(), hierarchy.level(0).read(CpuLevel.X, plan.own()));
    }
}
