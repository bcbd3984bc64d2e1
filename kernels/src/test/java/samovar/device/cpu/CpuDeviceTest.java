package samovar.device.cpu;

import org.junit.jupiter.api.Nested;
import samovar.device.Device;
import samovar.device.WorkspaceContract;

class CpuDeviceTest {
    @Nested
    class VectorsOnTwoThreads extends WorkspaceContract {
        @Override
        protected Device device() {
            return new CpuDevice(2, true);
        }
    }

    @Nested
    class ScalarOnOneThread extends WorkspaceContract {
        @Override
        protected Device device() {
            return new CpuDevice(1, false);
        }
    }
}
